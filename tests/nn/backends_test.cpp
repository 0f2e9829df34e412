#include <limits>
#include <numeric>

#include "nn/checkpoint.hpp"
#include "nn/inference/calibration.hpp"
#include "nn/inference/inference.hpp"
#include "nn/inference/int8/backend.hpp"
#include "nn/inference/int8/kernel_loops.hpp"
#include "nn/inference/int8/portable_simd.hpp"
#include "nn/inference/outputs.hpp"
#include "tests/support/helpers.hpp"

namespace orbital {
namespace {

using testing::FloatNear;
using testing::Pointwise;

Logits answers(const BackendFactory& backends, const std::vector<CalibrationPosition>& positions) {
  std::vector<const Encoding*> inputs;
  inputs.reserve(positions.size());
  for (const CalibrationPosition& position : positions) inputs.push_back(&position.input);
  Logits logits;
  backends()->forward(inputs, logits);
  return logits;
}

/// Calibration takes longer than the checks, so each model is made once.
const Model& kept_model(const std::string& game, const NetworkSize& size) {
  static std::map<std::tuple<std::string, NetworkKind, int, int>, Model> models;
  const std::tuple key(game, size.kind, size.blocks, size.channels);
  if (!models.contains(key)) models.emplace(key, calibrated_random_model(find_game(game), size, 1));
  return models.at(key);
}

/// Every game, a wrap of either width, and widths that need each size of block and padding.
void for_each_model(
    const std::function<void(const Model&, const std::vector<CalibrationPosition>&)>& check) {
  for (const char* name : {"neutron", "neutron:size=7", "atoms", "gadis",
                           "gadis:rim=WWWWWWWWW...BBBBBBBBB...", "connect4"}) {
    for (const NetworkSize size :
         {NetworkSize{NetworkKind::Conv, 2, 20}, {NetworkKind::Dense, 2, 230}}) {
      SCOPED_TRACE(std::string(name) + " " + network_kind_names()[static_cast<int>(size.kind)]);
      check(kept_model(name, size), random_positions(find_game(name), 12, 2));
    }
  }
  for (const auto& [name, size] :
       {std::pair("neutron", NetworkSize{NetworkKind::Conv, 1, 112}),
        {"atoms", {NetworkKind::Light, 2, 32}},
        {"go", {NetworkKind::Light, 2, 32, 1}},
        {"go:size=13", {NetworkKind::Conv, 2, 20, 2}},
        {"othello", {NetworkKind::Dense, 1, 48}},
        {"connect4", {NetworkKind::Dense, 3, 80, 0, Activation::Squared}},
        {"go:size=7", {NetworkKind::Light, 2, 20, 2, Activation::Squared}},
        {"gadis", {NetworkKind::Depthwise, 2, 20, 0, Activation::Relu, 1}},
        {"go:size=17", {NetworkKind::Depthwise, 2, 48, 2, Activation::Squared, 1}},
        {"neutron", {NetworkKind::Dense, 1, 150, 0, Activation::Squared, 1}},
        {"othello:size=6", {NetworkKind::Dense, 1, 72, 0, Activation::Squared, 1, true}},
        {"gadis", {NetworkKind::Light, 1, 48}}}) {
    check(kept_model(name, size), random_positions(find_game(name), 8, 2));
  }
}

TEST(Int8, EveryKernelGivesThePortableBits) {
  if (int8::runnable_kernels().size() == 1)
    GTEST_SKIP() << "this CPU runs only the portable kernel";
  for_each_model([](const Model& model, const auto& positions) {
    const Logits portable = answers(int8::backends(model, int8::portable_kernel()), positions);
    for (const int8::Kernel* kernel : int8::runnable_kernels()) {
      EXPECT_TRUE(answers(int8::backends(model, *kernel), positions) == portable) << kernel->name;
    }
  });
}

/// So that a machine without a kernel's instructions still tests its tiles, blocks and packing.
template <int kCells, int kBlock>
struct Shaped : int8::Portable {
  static constexpr int kTileCells = kCells;
  static constexpr int kConvBlock = kBlock;
  static constexpr int kDenseBlock = 2 * kBlock;
};

TEST(Int8, WideTilesAndBlocksGiveThePortableBits) {
  for_each_model([&](const Model& model, const auto& positions) {
    const Logits portable = answers(int8::backends(model, int8::portable_kernel()), positions);
    for (const int8::Kernel& wide : {int8::KernelLoops<Shaped<6, 64>>::describe("vnni"),
                                     int8::KernelLoops<Shaped<3, 32>>::describe("avxvnni")}) {
      EXPECT_TRUE(answers(int8::backends(model, wide), positions) == portable) << wide.name;
    }
  });
}

TEST(Int8, ShortSumsHoldTheLargestProducts) {
  for (const NetworkKind kind : {NetworkKind::Dense, NetworkKind::Conv, NetworkKind::Depthwise}) {
    Model model = random_model(find_game("connect4"), {kind, 1, 32}, 1, Initial::FullSize);
    std::ranges::fill(model.parameters, 0.05F);
    const auto positions = random_positions(*model.game, 4, 2);
    calibrate(model, positions, 1);
    const Logits exact = answers(eigen_backends(model), positions);
    for (const int8::Kernel* kernel : int8::runnable_kernels()) {
      EXPECT_THAT(answers(int8::backends(model, *kernel), positions).policy,
                  Pointwise(FloatNear(0.05F * std::ranges::max(exact.policy)), exact.policy));
    }
  }
}

TEST(Int8, ABatchGivesTheBitsOfItsPositionsAlone) {
  const Model model = calibrated_random_model(find_game("gadis"), {NetworkKind::Dense, 1, 80}, 1);
  const BackendFactory backends = make_backends(model, BackendKind::Int8, "cpu");
  const std::vector<CalibrationPosition> positions = random_positions(*model.game, 37, 2);
  Logits alone;
  for (const CalibrationPosition& position : positions) {
    const Logits one = answers(backends, {position});
    std::ranges::copy(one.policy, std::back_inserter(alone.policy));
    std::ranges::copy(one.value, std::back_inserter(alone.value));
    alone.margin.push_back(one.margin[0]);
  }
  EXPECT_TRUE(answers(backends, positions) == alone);
}

TEST(Int8, IsCloseToFloat) {
  for_each_model([](const Model& model, const auto& positions) {
    const Logits exact = answers(make_backends(model, BackendKind::Eigen, "cpu"), positions);
    const Logits rounded = answers(make_backends(model, BackendKind::Int8, "cpu"), positions);
    double error = 0;
    double size = 0;
    for (std::size_t i = 0; i < exact.policy.size(); ++i) {
      error += std::abs(exact.policy[i] - rounded.policy[i]);
      size += std::abs(exact.policy[i]);
    }
    EXPECT_LT(error, 0.05 * size);
    EXPECT_THAT(rounded.value, Pointwise(FloatNear(0.25F), exact.value));
    EXPECT_THAT(rounded.margin, Pointwise(FloatNear(0.25F), exact.margin));
  });
}

TEST(Int8, PicksFloatsTopStepOnATrainedNetwork) {
  const Model model = load_checkpoint(test_data("run.v1") / "best.safetensors");
  const std::vector<CalibrationPosition> positions = random_positions(*model.game, 2000, 3);
  const Logits exact = answers(make_backends(model, BackendKind::Eigen, "cpu"), positions);
  const Logits rounded = answers(make_backends(model, BackendKind::Int8, "cpu"), positions);
  int agreed = 0;
  for (std::size_t i = 0; i < positions.size(); ++i) {
    const auto top = [&](const Logits& logits) {
      return std::ranges::max(positions[i].legal, {}, [&](Action action) {
        return logits.policy[i * model.game->layout().actions() + action];
      });
    };
    agreed += top(exact) == top(rounded) ? 1 : 0;
  }
  EXPECT_GE(agreed, 0.97 * 2000);
}

TEST(Int8, GivesWayToFloatWhenItQuantisesBadly) {
  Model model = calibrated_random_model(find_game("neutron"), {NetworkKind::Dense, 1, 32}, 1);
  const auto positions = random_positions(*model.game, 4, 2);
  const auto by_default = [&] {
    return answers(make_backends(model, std::nullopt, "cpu"), positions);
  };
  EXPECT_TRUE(by_default() == answers(make_backends(model, BackendKind::Int8, "cpu"), positions));
  model.quantisation.error = 0.5F;
  EXPECT_TRUE(by_default() == answers(make_backends(model, BackendKind::Eigen, "cpu"), positions));
}

TEST(Eigen, MatchesTorch) {
  for_each_model([](const Model& model, const auto& positions) {
    const Logits eigen = answers(make_backends(model, BackendKind::Eigen, "cpu"), positions);
    const Logits torch = answers(make_backends(model, BackendKind::Torch, "cpu"), positions);
    EXPECT_THAT(eigen.policy, Pointwise(FloatNear(1e-4F), torch.policy));
    EXPECT_THAT(eigen.value, Pointwise(FloatNear(1e-4F), torch.value));
    EXPECT_THAT(eigen.margin, Pointwise(FloatNear(1e-4F), torch.margin));
    EXPECT_EQ(eigen.margin[0] != 0, model.game->layout().has_margin());
  });
}

TEST(Growth, KeepsEveryAnswer) {
  for_each_model([](const Model& model, const auto& positions) {
    NetworkSize size = model.size;
    size.blocks += 2;
    size.channels += 12;
    const Logits before = answers(make_backends(model, BackendKind::Eigen, "cpu"), positions);
    const Logits after =
        answers(make_backends(grown(model, size, 5), BackendKind::Eigen, "cpu"), positions);
    EXPECT_THAT(after.policy, Pointwise(FloatNear(1e-4F), before.policy));
    EXPECT_THAT(after.value, Pointwise(FloatNear(1e-4F), before.value));
    EXPECT_THAT(after.margin, Pointwise(FloatNear(1e-4F), before.margin));
  });
}

TEST(Wrap, TurningTheBoardTurnsThePolicyInEveryBackend) {
  const Game& game = find_game("gadis");
  const Model model = calibrated_random_model(game, {NetworkKind::Conv, 2, 16}, 1);
  std::vector<int> cells(48);
  for (int cell = 0; cell < 48; ++cell) cells[cell] = cell / 12 * 12 + (cell + 5) % 12;
  const Symmetry turn = Symmetry::of_cells(game.layout(), cells);
  const Encoding input = state_of("gadis", "", "a1-b1 ccw a11-a12").encoding();
  for (const BackendKind kind : {BackendKind::Int8, BackendKind::Eigen, BackendKind::Torch}) {
    const Logits logits =
        answers(make_backends(model, kind, "cpu"), {{input, {}}, {turn.apply(input), {}}});
    for (int action = 0; action < game.layout().actions(); ++action) {
      ASSERT_NEAR(logits.policy[action],
                  logits.policy[game.layout().actions() + turn.actions[action]], 1e-4);
    }
  }
}

TEST(Priors, IgnoreAHugeLogitOfAnIllegalStep) {
  Model model = calibrated_random_model(find_game("connect4"), {NetworkKind::Dense, 1, 16}, 1);
  const ParameterSlot& policy = model.architecture.slot(model.architecture.policy()[0] - 1);
  for (int row = 0; row < 6; ++row) model.parameters[policy.bias + row * 7 + 3] = 1000;
  State state = state_of("connect4", "", "4 4 4 4 4 4");
  Query query;
  query.ask(state);
  network_evaluators(make_backends(model, std::nullopt, "cpu"))()->evaluate_one(query);
  ASSERT_EQ(query.legal.size(), 6);
  EXPECT_NEAR(std::accumulate(query.priors.begin(), query.priors.begin() + 6, 0.0), 1, 1e-6);
}

TEST(Priors, AreFiniteWhateverTheLogits) {
  constexpr float kInfinity = std::numeric_limits<float>::infinity();
  std::vector<float> logits{kInfinity, std::nanf(""), -kInfinity, kInfinity, 3};
  softmax(logits);
  EXPECT_THAT(logits, testing::ElementsAre(0.5, 0, 0, 0.5, 0));
}

}  // namespace
}  // namespace orbital
