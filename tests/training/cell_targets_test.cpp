// Margins and cells are learned only from games that the board decided.

#include <cmath>

#include "tests/support/helpers.hpp"
#include "training/data/replay.hpp"

namespace orbital {
namespace {

Samples samples_of_go(const std::string& steps, std::optional<Result> adjudicated,
                      bool has_margin) {
  const State state = state_of("go:size=5,komi=0", "..bw./..bw./..bw./..bw./..bw. b play", steps);
  Layout layout = state.game().layout();
  if (!has_margin) layout.margin_range = 0;
  const StepTargets step{std::vector<float>(16, 1 / 16.0F), std::nullopt};
  Samples made(layout);
  made.add_game({state, std::vector(state.steps(), step), 0, adjudicated}, 1);
  Samples copy(layout);
  copy.append(Samples::from_bytes(made.to_bytes(), layout), 0, made.size());
  return copy;
}

TEST(CellTargets, NeedAGameThatWasPlayedOutEvenWithoutAMargin) {
  EXPECT_TRUE(samples_of_go("pass pass", std::nullopt, false).has_cell_targets(0));
  EXPECT_FALSE(
      samples_of_go("pass", Result::win(Side::Black, "resigned"), false).has_cell_targets(0));
}

TEST(CellTargets, AVerdictOverridesTheBoard) {
  // The last step is White's, who has lost on the board.
  EXPECT_EQ(samples_of_go("pass pass", std::nullopt, true).value(0).loss, 1);
  const Samples samples = samples_of_go("pass pass", Result::win(Side::White, "adjudicated"), true);
  EXPECT_EQ(samples.value(0).win, 1);
  EXPECT_TRUE(std::isnan(samples.margin(0)));
  EXPECT_FALSE(samples.has_cell_targets(0));
}

TEST(CellTargets, ThatAreUnknownAddNoLoss) {
  const Game& game = find_game("go:size=5,komi=0");
  const auto cell_loss = [&](const Samples& samples) {
    const auto learner =
        torch_learner(random_model(game, {NetworkKind::Light, 1, 4}, 1, Initial::ForTraining), {},
                      {.batch_size = 2});
    const FillRow fill = [&](int /*row*/, Example& out) {
      write_example({&samples, 0, game.symmetries().data()}, out);
    };
    return learner->step({fill}, 0).cell_loss;
  };
  EXPECT_GT(cell_loss(samples_of_go("pass pass", std::nullopt, false)), 0);
  EXPECT_EQ(cell_loss(samples_of_go("pass", Result::win(Side::Black, "resigned"), false)), 0);
}

TEST(CellTargets, OfStoredSamplesAreKnown) {
  for (const std::string run : {"run.v2-width", "run.v3"}) {
    const Samples samples = Samples::from_bytes(bytes_of(test_data(run + "/resume/0001.samples")),
                                                find_game("go:size=5").layout());
    ASSERT_GT(samples.size(), 0);
    for (std::size_t i = 0; i < samples.size(); ++i)
      EXPECT_TRUE(samples.has_cell_targets(i)) << run;
  }
}

}  // namespace
}  // namespace orbital
