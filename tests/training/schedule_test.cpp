#include "tests/support/helpers.hpp"
#include "training/loop/budget.hpp"
#include "training/loop/learner_settings.hpp"

namespace orbital {
namespace {

TEST(LearningRate, WarmsUpHoldsAndFallsInALine) {
  const LearnerSettings settings{.learning_rate = 0.01};
  EXPECT_DOUBLE_EQ(learning_rate(settings, 0, 0), 0.0002);
  EXPECT_DOUBLE_EQ(learning_rate(settings, 24, 0.1), 0.005);
  EXPECT_DOUBLE_EQ(learning_rate(settings, 49, 0.3), 0.01);
  EXPECT_DOUBLE_EQ(learning_rate(settings, 900, 0.65), 0.005);
  EXPECT_NEAR(learning_rate(settings, 900, 0.93), 0.001, 1e-12);
  EXPECT_DOUBLE_EQ(learning_rate(settings, 900, 1), 0.0002);
  EXPECT_EQ(learner_steps({.batch_size = 512, .reuse = 3}, 1000), 6);
}

TEST(Budget, OfGenerationsRatesAsItsShareAllows) {
  RunState state;
  const Stopwatch clock;
  Budget budget({.generations = 40}, {.share = 0.1}, state, clock);
  EXPECT_EQ(budget.selfplay_seconds(), std::nullopt);
  while (!budget.is_spent()) {
    EXPECT_DOUBLE_EQ(budget.progress(0.5), (state.generation + 0.5) / 40);
    ++state.generation;
    budget.end_training(1, 1, 500);
    if (!budget.is_evaluation_due()) continue;
    state.rated.push_back(state.generation);
    budget.end_evaluation(1, 850);
  }
  // A generation counts 1,000, and a quarter of the share is kept for the last rating. So rating k
  // fits once 850 k <= 1,000 g x 0.075 / 0.925.
  EXPECT_THAT(state.rated, testing::ElementsAre(1, 21, 32, 40));
}

// The times are so long that the moments which the test takes do not count.
TEST(Budget, OfTimeLeavesRoomForTheLastRating) {
  RunState state;
  state.work_is_seconds = true;
  state.seconds = 2'950'000;
  state.last_evaluation_work = 100'000 / 8.0;
  const Stopwatch clock;
  Budget budget({.minutes = 100'000}, {.share = 0.1}, state, clock);
  EXPECT_NEAR(budget.progress(0), 2'950'000.0 / 5'900'000, 1e-4);
  EXPECT_DOUBLE_EQ(*budget.evaluation_seconds(), 6'000'000 / 160.0);

  // A generation takes at most a sixteenth of the run, and self-play its part of the last one.
  budget.end_training(600, 400, 0);
  EXPECT_DOUBLE_EQ(*budget.selfplay_seconds(), 0.6 * 6'000'000 / 16);
  // It ends when less than a third of a generation is left.
  budget.end_training(8'000'000, 0, 0);
  EXPECT_FALSE(budget.is_spent());
  budget.end_training(9'000'000, 0, 0);
  EXPECT_TRUE(budget.is_spent());
}

TEST(Budget, OfTimeEndsAGenerationAtAnEvenPointAndLeavesOutItsEvaluation) {
  RunState state;
  state.work_is_seconds = true;
  state.seconds = 1'400'000;
  const Stopwatch clock;
  Budget budget({.minutes = 100'000}, {.every = 4}, state, clock);
  EXPECT_EQ(budget.evaluation_seconds(), std::nullopt);
  // Within a tenth of the spacing, the first point counts as reached.
  budget.end_training(1, 1, 0);
  EXPECT_FALSE(budget.is_evaluation_due());
  state.unbudgeted_seconds = -1'400'000;  // This lets time pass.
  EXPECT_NEAR(*budget.selfplay_seconds(), 0.5 * 200'000, 100);
  state.unbudgeted_seconds = -1'600'000;
  budget.end_training(1, 1, 0);
  EXPECT_TRUE(budget.is_evaluation_due());
  EXPECT_DOUBLE_EQ(budget.point(), 50'000);
  budget.end_evaluation(60'000, 0);
  EXPECT_NEAR(budget.progress(0), 0.49, 1e-4);
}

TEST(Budget, OfLittleTimeKeepsItsEvaluationsLongEnough) {
  const auto seconds_each = [](double minutes) {
    RunState state;
    const Stopwatch clock;
    return *Budget({.minutes = minutes}, {.share = 0.1}, state, clock).evaluation_seconds();
  };
  EXPECT_DOUBLE_EQ(seconds_each(0.25), 0.375);
  EXPECT_DOUBLE_EQ(seconds_each(1), 0.5);
  EXPECT_DOUBLE_EQ(seconds_each(10), 3.75);
}

TEST(Budget, OfCpuTimeGoesByWhatTheRunHasUsed) {
  RunState state;
  state.seconds = 8'000'000;
  state.cpu_seconds = 2'000'000;
  const Stopwatch clock;
  const Budget budget({.cpu_minutes = 100'000}, {.share = 0.1}, state, clock);
  EXPECT_FALSE(budget.is_spent());
  EXPECT_NEAR(budget.progress(0), 1 / 3.0, 1e-4);
  // It has had a quarter of a core, so a stage may last four times its CPU time.
  EXPECT_NEAR(*budget.evaluation_seconds(), 4 * 6'000'000 / 160.0, 100);
}

}  // namespace
}  // namespace orbital
