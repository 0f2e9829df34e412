#include "nn/learning/learner.hpp"

#include "core/support/random.hpp"
#include "nn/inference/calibration.hpp"
#include "nn/inference/inference.hpp"
#include "nn/learning/cpu/backpropagation.hpp"
#include "nn/learning/cpu/float_loops.hpp"
#include "tests/support/helpers.hpp"

namespace orbital {
namespace {

/// Real positions with random targets, of which some are unknown.
FillRow random_examples(const Game& game) {
  return [&game, positions = random_positions(game, 50, 1)](int row, Example& out) {
    const CalibrationPosition& position = positions[row % positions.size()];
    const Layout& layout = game.layout();
    Random random(row);
    out = {.wdl = row % 7 == 0 ? MoverWdl{} : MoverWdl::certain(row % 3 - 1),
           .margin = row % 5 == 0 ? NAN : static_cast<float>(random.uniform()),
           .has_cell_targets = row % 4 != 0};
    position.input.for_each_mark(
        [&](int plane, int cell) { out.marks.push_back(plane * layout.cells() + cell); });
    for (const Action action : position.legal) out.choices.push_back({action, 0});
    out.choices[random.below(std::ssize(out.choices))].share = 1;
    for (int mark = row % 3; mark < layout.cell_target_count() * layout.cells(); mark += 3)
      out.cell_marks.push_back(mark);
  };
}

/// Every kind of layer, a wrap, each way to look up patterns, and widths that need padding.
std::vector<Model> varied_models() {
  using enum NetworkKind;
  constexpr Activation kSquared = Activation::Squared;
  std::vector<Model> models;
  for (const auto& [game, size] : {std::pair("gadis", NetworkSize{Conv, 1, 10}),
                                   {"gadis", {Depthwise, 1, 20, 0, Activation::Relu, 1}},
                                   {"go:size=5", {Light, 2, 12, 2, kSquared}},
                                   {"go:size=5", {Depthwise, 2, 16, 1, kSquared, 1}},
                                   {"neutron", {Dense, 1, 40, 0, kSquared, 1}},
                                   {"othello:size=4", {Dense, 1, 72, 0, kSquared, 2, true}}})
    models.push_back(random_model(find_game(game), size, 1, Initial::FullSize));
  // Larger weights would give a table gradients so large that they are cut off.
  for (Model& model : models) {
    for (float& weight : model.parameters) weight *= 0.7F;
  }
  return models;
}

void expect_close(std::span<const float> found, std::span<const float> wanted, double share) {
  double error = 0;
  double size = 0;
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    error += std::abs(found[i] - wanted[i]);
    size += std::abs(wanted[i]);
  }
  EXPECT_GT(size, 0);
  EXPECT_LE(error, share * size);
}

TEST(Backpropagation, AgreesWithAutograd) {
  for (const Model& model : varied_models()) {
    const FillRow fill = random_examples(*model.game);
    LearnerOptions options{.batch_size = 101,
                           .weight_decay = 0.1,
                           .value_weight = 2,
                           .precision = Precision::Float32,
                           .margin_weight = 3,
                           .cell_weight = 4};
    const auto own = torch_learner(model, {}, options);
    options.uses_autograd = true;
    const auto autograd = torch_learner(model, {}, options);
    for (const double rate : {0.0, 0.01}) {
      const LearnerStep found = own->step({fill}, rate);
      const LearnerStep wanted = autograd->step({fill}, rate);
      for (const auto loss : {&LearnerStep::policy_loss, &LearnerStep::value_loss,
                              &LearnerStep::margin_loss, &LearnerStep::cell_loss})
        EXPECT_NEAR(found.*loss, wanted.*loss, 1e-4) << model.game->name();
    }
    // The optimiser's mean is a multiple of the gradient, and the table has moved by its own.
    std::array<std::vector<float>, 2> seen{own->optimiser_state().mean,
                                           autograd->optimiser_state().mean};
    const std::array moved{own->parameters(), autograd->parameters()};
    for (std::size_t i = model.architecture.table_start(); i < model.parameters.size(); ++i) {
      for (const int side : {0, 1}) seen[side].push_back(moved[side][i] - model.parameters[i]);
    }
    for (const auto& [name, shape, first, end] : model.architecture.tensors()) {
      SCOPED_TRACE(model.game->name() + " " + name);
      expect_close(std::span(seen[0]).subspan(first),
                   std::span(seen[1]).subspan(first, end - first), 0.01);
    }
  }
}

/// So that a machine without AVX-512 still tests the tiles and the padding of that kernel.
struct SixteenLanes {
  using Floats [[gnu::vector_size(64)]] = float;
  using Integers [[gnu::vector_size(64)]] = std::int32_t;
  static constexpr int kTileVectors = 4;
};

TEST(Backpropagation, FindsOneGradientWithEveryKernel) {
  for (Model& model : varied_models()) {
    const auto gradient_with = [&](const cpu::FloatKernel& kernel) {
      cpu::Backpropagation backpropagation(model.architecture, {.batch_size = 13}, 1e6, kernel);
      backpropagation.set_parameters(model.parameters);
      std::vector<float> gradient(model.architecture.table_start());
      backpropagation.find_gradient(0, 13, random_examples(*model.game), gradient);
      for (const int sum : backpropagation.table_gradient().sums)
        gradient.push_back(static_cast<float>(sum));
      return gradient;
    };
    const std::vector<float> baseline = gradient_with(cpu::baseline_float_kernel());
    for (const cpu::FloatKernel* kernel : cpu::runnable_float_kernels())
      expect_close(gradient_with(*kernel), baseline, 1e-4);
    expect_close(gradient_with(cpu::FloatLoops<SixteenLanes>::describe()), baseline, 1e-4);
  }
}

TEST(SymmetricNetwork, AnswersEveryImageAlikeAfterLearning) {
  const Game& game = find_game("othello:size=4");
  Model model = random_model(game, {NetworkKind::Dense, 1, 72, 0, Activation::Squared, 0, true}, 1,
                             Initial::FullSize);
  const auto learner =
      torch_learner(model, {}, {.batch_size = 200, .precision = Precision::Float32});
  for (int step = 0; step < 3; ++step) learner->step({random_examples(game)}, 0.01);
  model.parameters = learner->parameters();
  const std::unique_ptr<Backend> backend = eigen_backends(model)();
  const Encoding input = state_of("othello:size=4", "wb../.wb./.bbw/b... w play").encoding();
  Logits plain;
  Logits turned;
  backend->forward_one(input, plain);
  for (const Symmetry& symmetry : game.symmetries()) {
    backend->forward_one(symmetry.apply(input), turned);
    EXPECT_THAT(turned.value, testing::Pointwise(testing::FloatNear(1e-3F), plain.value));
    for (int action = 0; action < game.layout().actions(); ++action)
      ASSERT_NEAR(turned.policy[symmetry.actions[action]], plain.policy[action], 1e-3);
  }
}

void one_mark(int row, Example& out) {
  out = {.marks = {row % 50}, .wdl = MoverWdl::certain(1 - row % 3)};
}

class LearnerIn : public testing::TestWithParam<Precision> {};
INSTANTIATE_TEST_SUITE_P(Both, LearnerIn, testing::Values(Precision::Float32, Precision::BFloat16));

TEST_P(LearnerIn, FitsATargetAndResumesExactly) {
  const Model start =
      random_model(find_game("gadis"), {NetworkKind::Conv, 1, 16, 0, Activation::Relu, 1}, 1,
                   Initial::ForTraining);
  const LearnerOptions options{.batch_size = 64, .threads = 2, .precision = GetParam()};
  const FillRow fill = [](int row, Example& out) {
    const auto share = static_cast<float>(row % 2);
    out = {.choices = {{192, 1 - share}, {193, share}}, .wdl = {1 - share, share, 0}};
    for (int cell = 0; cell < 48; ++cell) out.marks.push_back(row % 2 * 48 + cell);
  };
  const auto learner = torch_learner(start, {}, options);
  EXPECT_NEAR(learner->step({fill}, 0.01).policy_loss, std::log(2), 0.05);
  for (int step = 0; step < 40; ++step) learner->step({fill}, 0.01);

  Model halfway = start;
  halfway.parameters = learner->parameters();
  const auto resumed = torch_learner(halfway, learner->optimiser_state(), options);
  const LearnerStep losses = resumed->step({fill}, 0.01);
  EXPECT_LT(losses.policy_loss + losses.value_loss, 0.05);
  learner->step({fill}, 0.01);
  EXPECT_EQ(resumed->parameters(), learner->parameters());
}

TEST_P(LearnerIn, GivesTheSameBitsForItsShardsOnAnyThreads) {
  const Model start =
      random_model(find_game("neutron"), {NetworkKind::Dense, 1, 24, 0, Activation::Relu, 1, true},
                   1, Initial::FullSize);
  const auto learned = [&](int threads) {
    const auto learner = torch_learner(
        start, {}, {.batch_size = 170, .threads = threads, .precision = GetParam(), .shards = 5});
    for (int step = 0; step < 3; ++step) {
      learner->step({one_mark}, 0.01);
    }
    return learner->parameters();
  };
  EXPECT_NE(learned(1), start.parameters);
  EXPECT_EQ(learned(3), learned(1));
}

// Only pooling can carry a stone in one corner to the cell in the other.
TEST(Learner, FitsAMarginAndAFarCellThroughPooling) {
  const FillRow fill = [](int row, Example& out) {
    out = {{97}, {{0, 1}}, {1, 0, 0}, row % 2 == 0 ? -0.5F : 0.25F, {}, true};
    if (row % 2 == 0) return;
    // The first four rows tell the last cell, which no convolution of theirs reaches.
    out.cell_marks = {48};
    for (int cell = 0; cell < 28; ++cell) out.marks.push_back(cell);
  };
  const auto losses_with = [&](int pooling) {
    const Model start = random_model(find_game("go:size=7"), {NetworkKind::Light, 1, 16, pooling},
                                     1, Initial::ForTraining);
    const auto learner = torch_learner(
        start, {}, {.batch_size = 2, .precision = Precision::Float32, .cell_weight = 49});
    EXPECT_NEAR(learner->step({fill}, 0).margin_loss, (0.25 + 0.0625) / 2, 0.03);
    for (int step = 0; step < 200; ++step) learner->step({fill}, 0.03 * (1 - step / 200.0));
    return learner->step({fill}, 0);
  };
  const double coin_toss = std::log(2) / 49;
  EXPECT_GE(losses_with(0).cell_loss, 0.999 * coin_toss);
  const LearnerStep pooled = losses_with(1);
  EXPECT_LT(pooled.cell_loss, coin_toss / 2);
  EXPECT_LT(pooled.margin_loss, 0.01);
}

TEST(Learner, RoundsItsProductsButNotItsWeightsInBFloat16) {
  const Model model = calibrated_random_model(find_game("neutron"), {NetworkKind::Dense, 1, 32}, 1);
  const auto loss_in = [&](Precision precision) {
    const auto learner = torch_learner(model, {}, {.batch_size = 4, .precision = precision});
    const LearnerStep losses = learner->step({one_mark}, 0);
    EXPECT_EQ(learner->parameters(), model.parameters);
    return losses.value_loss;
  };
  const double gap = std::abs(loss_in(Precision::BFloat16) - loss_in(Precision::Float32));
  EXPECT_THAT(gap, testing::AllOf(testing::Gt(0), testing::Lt(0.02)));
}

TEST(Learner, StopsAtALossThatIsNotFinite) {
  const Model model =
      random_model(find_game("neutron"), {NetworkKind::Dense, 1, 8}, 1, Initial::ForTraining);
  const auto learner = torch_learner(model, {}, {.batch_size = 4});
  EXPECT_THAT(
      [&] { learner->step({[](int, Example& out) { out.wdl.win = std::nanf(""); }}, 0.01); },
      testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr("learning_rate")));
  EXPECT_EQ(learner->parameters(), model.parameters);
}

}  // namespace
}  // namespace orbital
