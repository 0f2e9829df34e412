#include <algorithm>
#include <set>

#include "core/support/line_reader.hpp"
#include "search/players/analysis.hpp"
#include "search/players/baselines.hpp"
#include "tests/search/solver/small_neutron.hpp"
#include "tests/search/solver/solver_helpers.hpp"
#include "tests/support/evaluators.hpp"
#include "training/make_suite.hpp"

namespace orbital {
namespace {

std::vector<Json> generated(const Game& game, int count, std::uint64_t seed, int threads,
                            const std::string& player = "greedy", std::int64_t effort = 3000) {
  std::vector<Json> lines;
  const Compute compute{.given_seed = seed, .threads = threads, .memory_mb = 320};
  make_suite({{.compute = compute},
              count,
              player,
              effort,
              {},
              [&](const Json& line) { lines.push_back(line); }},
             game);
  return lines;
}

std::vector<Json> shipped(const std::string& game) {
  std::vector<Json> lines;
  for_each_line(source_folder() / "suites" / (game + ".jsonl"),
                [&](const std::string& line) { lines.push_back(parse_json(line)); });
  return lines;
}

/// Whether the opponent has won, or can force a win, within so many turns after that of this step.
bool loses_within(State state, const std::string& step, int later_turns) {
  const Side mover = state.to_move();
  const int turns = state.turns();
  play_steps(state, {step});
  const int outcome = forced_outcome(state, turns + 1 + later_turns - state.turns());
  return outcome == (state.to_move() == mover ? -1 : 1);
}

/// All that can be checked without a solver.
void expect_sound(const Game& game, const std::vector<Json>& lines, int turns = 1) {
  std::set<std::string> positions;
  for (const Json& line : lines) {
    SCOPED_TRACE(json_line(line));
    EXPECT_EQ(line.at("version"), 1);
    EXPECT_EQ(line.at("game"), game.name());
    const State state(game, line.at("position").get<std::string>());
    EXPECT_TRUE(positions.insert(state.text()).second);
    const auto outcomes = line.at("outcomes").get<Outcomes>();
    std::vector<std::string> names;
    int best = -1;
    for (const auto& [name, outcome] : outcomes) {
      names.push_back(name);
      best = std::max(best, outcome);
    }
    ASSERT_EQ(names, legal_step_names(state));
    EXPECT_GE(best, 0);
    EXPECT_TRUE(std::ranges::any_of(names, [&](const std::string& name) {
      return outcomes.at(name) < best && !loses_within(state, name, turns);
    }));
  }
}

void expect_generates(const Game& game) {
  const std::vector<Json> lines = generated(game, 20, 1, 1);
  ASSERT_EQ(lines.size(), 20U);
  expect_sound(game, lines);
  const auto solver = make_solver(game, {kMegabyte});
  for (const Json& line : lines) {
    const State state(game, line.at("position").get<std::string>());
    EXPECT_EQ(line.at("outcomes").get<Outcomes>(), outcomes_by_name(*solver, state));
  }
  EXPECT_EQ(generated(game, 20, 1, 3), lines);
  EXPECT_NE(generated(game, 20, 2, 1), lines);
}

TEST(Suite, IsSoundAndTheSameOnAnyThreadsForConnect4) {
  expect_generates(find_game("connect4:width=5,height=4"));
}

TEST(Suite, IsSoundAndTheSameOnAnyThreadsForNeutron) {
  const TempCache cache;
  const auto game = small_game("bobail", "rows=5");
  build_table(*game, 2);
  expect_generates(*game);
}

TEST(Suite, HasTrapsThatThreeTurnsDoNotShow) {
  for (const char* name : {"othello:size=6", "connect4:width=5", "atoms"}) {
    const Game& game = find_game(name);
    const std::vector<Json> lines = generated(game, 8, 1, 1);
    expect_sound(game, lines, 3);
    EXPECT_EQ(generated(game, 8, 1, 3), lines);
  }
}

TEST(Suite, HasNoWinThatATableShowsToBeShort) {
  const TempCache cache;
  const auto game = small_game("bobail", "rows=5");
  build_table(*game, 2);
  const auto solver = make_solver(*game, {kMegabyte});
  for (const Json& line : generated(*game, 4, 1, 2)) {
    const State state(*game, line.at("position").get<std::string>());
    for (const StepOutcome& step : solver->outcomes(state))
      EXPECT_TRUE(step.outcome < 1 || step.distance >= 14) << state.text();
  }
}

TEST(Suite, MoreEffortGivesEarlierPositions) {
  const auto steps_left = [](std::int64_t effort) {
    int sum = 0;
    for (const Json& line : generated(find_game("othello:size=6"), 10, 1, 2, "greedy", effort))
      sum += line.at("steps_left").get<int>();
    return sum;
  };
  EXPECT_GT(steps_left(100'000), steps_left(2000) + 20);
}

TEST(Suite, GivesUpWhenAGameRunsOutOfPositions) {
  const TempCache cache;
  const auto game = small_game("neutron", "columns=2,rows=3");
  build_table(*game, 1);
  EXPECT_REFUSED(generated(*game, 1000, 1, 2), "ask for fewer");
}

class ShippedSuite : public testing::TestWithParam<const char*> {
 protected:
  /// Calls `check` with the state and the outcomes of one line in so many.
  template <class Check>
  static void for_sample(int stride, Check check) {
    const std::vector<Json> lines = shipped(GetParam());
    for (std::size_t i = 0; i < lines.size(); i += stride) {
      SCOPED_TRACE(json_line(lines[i]));
      check(state_of(GetParam(), lines[i].at("position")), lines[i].at("outcomes").get<Outcomes>());
    }
  }
};
INSTANTIATE_TEST_SUITE_P(Suite, ShippedSuite,
                         testing::Values("neutron", "bobail", "connect4", "othello", "atoms",
                                         "gadis"));

TEST_P(ShippedSuite, IsSound) {
  const std::vector<Json> lines = shipped(GetParam());
  EXPECT_EQ(lines.size(), 1000U);
  expect_sound(find_game(GetParam()), lines);
}

TEST_P(ShippedSuite, HasTheSolversOutcomes) {
  const Game& game = find_game(GetParam());
  if (uses_table(game)) {
    SKIP_WITHOUT_TABLE(game);
  }
  const auto solver = make_solver(game, {.memory_bytes = 128 * kMegabyte, .positions = 20'000'000});
  for_sample(125, [&](const State& state, const Outcomes& outcomes) {
    EXPECT_EQ(outcomes_by_name(*solver, state), outcomes);
  });
}

TEST_P(ShippedSuite, IsNotContradictedByTheSearchsProofs) {
  SearchSetup setup = fake_setup(Selection::Puct, 5000);
  setup.settings.exhaustive = true;
  Searcher searcher(setup);
  int proofs = 0;
  for_sample(80, [&](const State& state, const Outcomes& outcomes) {
    for (const StepAnalysis& step : analyse(searcher, state, setup.limits).steps) {
      if (!step.proven) continue;
      ++proofs;
      EXPECT_EQ(step.proven, outcomes.at(state.step_name(step.action)));
    }
  });
  EXPECT_GT(proofs, 0);
}

}  // namespace
}  // namespace orbital
