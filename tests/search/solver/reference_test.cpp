#include <span>

#include "core/position_line.hpp"
#include "tests/search/solver/solver_helpers.hpp"
#include "tests/support/reference_data.hpp"

namespace orbital {
namespace {

void expect_outcomes(Solver& solver, std::span<const Json> lines) {
  for (const Json& line : lines) {
    EXPECT_EQ(outcomes_by_name(solver, read_state(line, nullptr)),
              line.at("outcomes").get<Outcomes>())
        << json_line(line);
  }
}

TEST_F(ReferenceData, TheNeutronTableGivesEveryOutcome) {
  const Game& game = find_game("neutron");
  SKIP_WITHOUT_TABLE(game);
  expect_outcomes(*make_solver(game, {0}), lines_of("neutron.jsonl"));
}

TEST_F(ReferenceData, TheConnect4SolverGivesEveryOutcome) {
  const auto solver = make_solver(find_game("connect4"), {16 * kMegabyte});
  const auto check = [&](const std::string& set, std::size_t count) {
    const std::vector<Json> lines = lines_of("connect4-" + set + ".jsonl");
    expect_outcomes(*solver, std::span(lines).first(std::min(count, lines.size())));
  };
  check("end-easy", 500);
  check("middle-easy", 200);
  check("middle-medium", 100);
  check("beginning-easy", 5);
  check("beginning-medium", 3);
}

TEST_F(ReferenceData, TheGeneralSolverGivesEveryOutcome) {
  const auto check = [&](const std::string& file, std::size_t count) {
    std::map<const Game*, std::unique_ptr<Solver>> solvers;
    const std::vector<Json> lines = lines_of(file);
    for (const Json& line : std::span(lines).first(count)) {
      const Game& game = find_game(line.at("game").get<std::string>());
      if (!solvers[&game])
        solvers[&game] = make_solver(
            game, {.memory_bytes = 128 * kMegabyte, .positions = 1'000'000'000, .threads = 2});
      expect_outcomes(*solvers[&game], {&line, 1});
    }
  };
  check("endgames.jsonl", 400);
  check("othello.jsonl", 20);
  check("othello-ffo.jsonl", 19);
}

TEST(NeutronTable, HasTheTotalsOfAnIndependentSolution) {
  const Game& game = find_game("neutron");
  SKIP_WITHOUT_TABLE(game);
  const TableSummary table = *find_table(game);
  EXPECT_EQ(table.wins, 5'978'204'774U);
  EXPECT_EQ(table.draws, 55'876'498U);
  EXPECT_EQ(table.losses, 1'379'466'408U);
}

}  // namespace
}  // namespace orbital
