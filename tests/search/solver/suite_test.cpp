#include <algorithm>
#include <set>

#include "core/support/line_reader.hpp"
#include "search/players/baselines.hpp"
#include "tests/search/solver/small_neutron.hpp"
#include "tests/search/solver/solver_helpers.hpp"
#include "training/study/suite_writer.hpp"

namespace orbital {
namespace {

std::vector<Json> generated(const Game& game, int count, std::uint64_t seed, int threads) {
  std::vector<Json> lines;
  generate_suite(game, count, seed, threads, 16 * kMegabyte,
                 [&](const Json& line) { lines.push_back(line); });
  return lines;
}

std::vector<Json> shipped(const std::string& game) {
  std::vector<Json> lines;
  for_each_line(source_folder() / "suites" / (game + ".jsonl"),
                [&](const std::string& line) { lines.push_back(parse_json(line)); });
  return lines;
}

/// Whether the opponent has won, or can force a win, by the end of his turn after this step.
bool loses_at_once(State state, const std::string& step) {
  const Side mover = state.to_move();
  const int turns = state.turns();
  play_steps(state, {step});
  const int outcome = forced_outcome(state, turns + 2 - state.turns());
  return outcome == (state.to_move() == mover ? -1 : 1);
}

/// All that can be checked without a solver.
void expect_sound(const Game& game, const std::vector<Json>& lines) {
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
      return outcomes.at(name) < best && !loses_at_once(state, name);
    }));
  }
}

void expect_generates(const Game& game) {
  const std::vector<Json> lines = generated(game, 80, 1, 1);
  ASSERT_EQ(lines.size(), 80U);
  expect_sound(game, lines);
  const auto solver = make_solver(game, kMegabyte);
  for (const Json& line : lines) {
    const State state(game, line.at("position").get<std::string>());
    EXPECT_EQ(line.at("outcomes").get<Outcomes>(), outcomes_by_name(*solver, state));
  }
  EXPECT_EQ(generated(game, 80, 1, 3), lines);
  EXPECT_NE(generated(game, 80, 2, 1), lines);
}

TEST(Suite, IsSoundAndTheSameOnAnyThreadsForConnect4) {
  expect_generates(find_game("connect4:width=5,height=4"));
}

TEST(Suite, IsSoundAndTheSameOnAnyThreadsForNeutron) {
  const TempCache cache;
  const auto game = small_game("bobail", "rows=5");
  build_table(*game, 2, {});
  expect_generates(*game);
}

TEST(Suite, GivesUpWhenAGameRunsOutOfPositions) {
  const TempCache cache;
  const auto game = small_game("neutron", "columns=2,rows=3");
  build_table(*game, 1, {});
  EXPECT_REFUSED(generated(*game, 1000, 1, 2), "ask for fewer");
}

class ShippedSuite : public testing::TestWithParam<std::string> {};

INSTANTIATE_TEST_SUITE_P(Suite, ShippedSuite, testing::Values("neutron", "bobail", "connect4"));

TEST_P(ShippedSuite, IsSound) {
  const std::vector<Json> lines = shipped(GetParam());
  EXPECT_EQ(lines.size(), 1000U);
  expect_sound(find_game(GetParam()), lines);
}

TEST_P(ShippedSuite, BeginsAsSeed1Does) {
  const Game& game = find_game(GetParam());
  if (uses_table(game)) {
    SKIP_WITHOUT_TABLE(game);
  }
  std::vector<Json> lines = shipped(GetParam());
  lines.resize(5);
  EXPECT_EQ(generated(game, 5, 1, 2), lines);
}

}  // namespace
}  // namespace orbital
