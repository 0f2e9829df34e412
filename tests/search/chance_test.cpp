#include "core/checks/conformance.hpp"
#include "core/position_line.hpp"
#include "search/mcts/evaluators.hpp"
#include "search/players/analysis.hpp"
#include "search/players/baselines.hpp"
#include "search/solver/solver.hpp"
#include "tests/support/helpers.hpp"
#include "tests/support/race.hpp"
#include "tests/support/reference_data.hpp"

namespace orbital {
namespace {

/// Walking loses. The gamble wins if the coin falls well, and else loses.
constexpr const char* kLastChance = "# w choose at=2,3";

std::unique_ptr<Solver> solver_with(const Game& game, std::size_t bytes = 64 * kMegabyte) {
  return make_solver(game, {bytes});
}

Analysis searched(const State& state, Selection selection, std::int64_t simulations,
                  int threads = 1) {
  Searcher searcher({make_rollout_evaluator, {.selection = selection, .exhaustive = true}},
                    threads);
  return analyse(searcher, state, {simulations});
}

TEST(ChanceCheck, FindsProbabilitiesThatAreWrong) {
  EXPECT_THAT(check_conformance(*race_game(), 5, 1).violations, testing::IsEmpty());
  for (const auto& [options, cause] :
       {std::pair{"heads=0.4", "sum to 0.9"}, {"heads=0,tails=1", "above 0"}}) {
    const auto violations = check_conformance(*race_game(options), 5, 1).violations;
    ASSERT_EQ(violations.size(), 1);
    EXPECT_THAT(violations[0].explanation, testing::HasSubstr(cause));
  }
}

TEST(ChanceSearch, TakesTheMeanOfTheOutcomes) {
  const auto game = race_game("heads=0.25,tails=0.75");
  for (const Selection selection : {Selection::Gumbel, Selection::Puct, Selection::Uct}) {
    const Analysis decision = searched(State(*game, kLastChance), selection, 50, 2);
    EXPECT_EQ(decision.steps[0].action, 1);
    EXPECT_NEAR(decision.steps[0].wdl.win, 0.25, 1e-3);
    EXPECT_EQ(std::pair(decision.proven, decision.steps[1].proven),
              std::pair(std::optional<int>(), std::optional(-1)));
  }
  // Even one simulation is enough for every outcome to get a value.
  EXPECT_NEAR(searched(State(*game, "# w toss at=2,3"), Selection::Gumbel, 1).wdl.win, 0.25, 1e-3);
}

TEST(ChanceSearch, ProvesARollOnlyIfAllOutcomesAgree) {
  const auto game = race_game();
  EXPECT_EQ(searched(State(*game, "# w toss at=0,3"), Selection::Puct, 50).proven, -1);
  EXPECT_EQ(searched(State(*game, "# w toss at=2,3"), Selection::Puct, 50).proven, std::nullopt);
  State lost(*game, "# w toss at=0,3");
  State open(*game, kLastChance);
  EXPECT_EQ(std::pair(forced_outcome(lost, 3), forced_outcome(open, 3)), std::pair(-1, 0));
  EXPECT_EQ(make_greedy_player()->choose(open), 1);
}

TEST(ChanceSearch, VisitsOutcomesInProportionAndNearsTheExactValue) {
  const State state = state_of("ur", "....##../....b.../....##.w w roll hand=0,0");
  const Analysis analysis = searched(state, Selection::Uct, 16'000);
  for (const StepAnalysis& step : analysis.steps)
    EXPECT_NEAR(step.visits, 16'000 * state.probability(step.action), 1);
  EXPECT_NEAR(analysis.wdl.value(), solver_with(state.game())->value(state), 0.02);
}

TEST(ChanceReview, TellsLuckFromABadStep) {
  const auto game = race_game();
  const std::shared_ptr<Solver> solver = solver_with(*game);
  const auto reviewed = [&](const std::vector<std::string>& steps) {
    State state(*game, kLastChance);
    play_steps(state, steps);
    return review([&](const State& each) { return exact_analysis(*solver, each, Random()); },
                  state);
  };
  const std::vector<StepReview> unlucky = reviewed({"gamble", "tails"});
  EXPECT_EQ(std::tuple(unlucky[0].loss(), unlucky[1].loss(), unlucky[1].luck()),
            std::tuple(0, 0, -0.5));
  EXPECT_EQ(reviewed({"walk"})[0].loss(), 0.5);
}

TEST(ExpectedValues, AreThoseThatArePublished) {
  const State start = state_of("ur:pieces=2");
  EXPECT_NEAR((1 + solver_with(start.game())->value(start)) / 2, 0.518573, 5e-7);
}

TEST(ExpectedValues, HeedTheTurnLimitAndNeverGuess) {
  const auto limited = race_game("max_turns=1");
  EXPECT_EQ(solver_with(*limited)->value(State(*limited, kLastChance)), 0.5);
  EXPECT_THROW(solver_with(find_game("ur"), kMegabyte)->value(state_of("ur")), Unsolved);
  // Waiting is never good in a race, so it does not matter how endless play counts.
  const auto waits = race_game("waits=true");
  const auto plain = race_game();
  EXPECT_NEAR(solver_with(*waits)->value(State(*waits)), solver_with(*plain)->value(State(*plain)),
              1e-7);
}

TEST_F(ReferenceData, UrWithTwoPiecesHasTheIndependentValues) {
  const std::unique_ptr<Solver> solver = solver_with(find_game("ur:pieces=2"));
  int compared = 0;
  for (const Json& line : lines_of("ur-small.jsonl")) {
    if (line["game"] != "ur:pieces=2") continue;
    const State state = read_state(line, nullptr);
    for (const StepOutcome& step : solver->outcomes(state)) {
      EXPECT_NEAR(step.outcome, line["outcomes"][state.step_name(step.action)].get<double>(), 1e-4);
      ++compared;
    }
  }
  EXPECT_GT(compared, 100);
}

}  // namespace
}  // namespace orbital
