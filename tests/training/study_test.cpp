// Solving, scoring against solved positions, and measuring a game's balance.

#include "tests/support/jobs.hpp"
#include "training/analyse.hpp"
#include "training/make_suite.hpp"
#include "training/measure_balance.hpp"
#include "training/score.hpp"
#include "training/solve.hpp"

namespace orbital {
namespace {

using SolveJob = Jobs;
using ScoreJob = Jobs;
using BalanceJob = Jobs;

TEST_F(SolveJob, SaysNullRatherThanGuess) {
  // No machine settles these in so short a time.
  for (const std::string game : {"go", "othello", "gadis", "connect4:width=8"}) {
    const Json solved = solve({{game}, 0.02}).json();
    EXPECT_TRUE(solved.at("value").is_null()) << game;
    EXPECT_EQ(solved["outcomes"].size(), state_of(game).legal_actions().size());
    for (const Json& outcome : solved["outcomes"]) EXPECT_TRUE(outcome.is_null());
  }
}

TEST_F(SolveJob, WritesASuiteThatPerfectGetsRight) {
  const Json solved =
      solve({{.game_name = "connect4:width=4,height=4", .moves = "1 2 1 2 1 2"}}).json();
  EXPECT_EQ(solved["value"], 1);
  EXPECT_EQ(solved["outcomes"]["4"], -1);
  make_suite({{{"connect4:width=5,height=4"}}, 20, {}, {}, "suite"});
  EXPECT_EQ(score({.player = "perfect", .suite_file = "suite"}).json()["errors"], 0);
  std::vector<Json> answers;
  solve_batch({}, {"suite", [&](const Json& answer) { answers.push_back(answer); }});
  EXPECT_EQ(answers.at(7)["outcomes"].size(), lines_in("suite")[7]["outcomes"].size());
  EXPECT_EQ(analyse({"perfect", {"connect4:width=4,height=4"}}).json()["proven"], "draw");
}

TEST_F(SolveJob, PerfectGetsASuiteFromAPlayersGamesRight) {
  make_suite({{{"othello:size=6"}}, 10, "greedy", 5000, "suite"});
  const SuiteScore perfect = score({.player = "perfect", .suite_file = "suite"}).score;
  EXPECT_EQ(perfect.positions, 10);
  EXPECT_EQ(perfect.errors.size(), 0);
  EXPECT_GT(score({.player = "random", .suite_file = "suite"}).score.errors.size(), 0);
}

TEST_F(ScoreJob, CountsErrorsByKind) {
  const std::string position =
      R"({"game": "connect4:width=4,height=4", "moves": "1 2 1 2 1 2", "outcomes": )";
  folder.write("suite", position +
                            R"({"1": 1, "2": 0, "3": -1, "4": -1}})"
                            "\n" +
                            position + R"({"1": 0, "2": 1, "3": 0, "4": 0}})");
  const ScoreRequest request{.player = "greedy", .suite_file = "suite", .worst = 5};
  const Json scored = score(request).json();
  EXPECT_EQ(scored["error_rate"], 0.5);
  EXPECT_EQ(scored["kinds"]["win_to_draw"], 1);
  EXPECT_EQ(scored["worst"][0]["number"], 2);
  EXPECT_EQ(score({"run:sims=0"}).score.positions, 1000);
  folder.write("suite", position + R"({"1": 1}})");
  EXPECT_REFUSED(score(request), "line 1: legal step");
  folder.write("suite", R"({"version": 3, "outcomes": {}})");
  EXPECT_REFUSED(score({.player = "run", .suite_file = "suite"}), "the suite has version 3");
}

TEST_F(BalanceJob, ComparesVariantsAsTheirPlayersGetStronger) {
  BalanceRequest request{
      {},
      {"connect4:width=4,height=4", "othello:size=4"},
      overrides("generations=4 selfplay.games=128 network.channels=32 learner.batch_size=128 "
                "evaluation.baselines=[] evaluation.games=8"),
      60,
      600};
  const Json variants = measure_balance(request).json()["variants"];
  ASSERT_EQ(variants.size(), 2);
  // Both boards were solved long ago: a draw, and a win for the second player.
  EXPECT_EQ(variants[0]["exact_value"], 0);
  EXPECT_EQ(variants[1]["exact_value"], -1);
  EXPECT_EQ(variants[1]["first_player"], "black");
  EXPECT_GT(variants[0]["draw_rate"], variants[0]["stages"][0]["draw_rate_high"]);
  EXPECT_GT(variants[1]["white_score"], 0.8);
  EXPECT_GT(variants[0]["mean_turns"], 14);
  EXPECT_LE(variants[0]["mean_turns"], 16);
  EXPECT_EQ(variants[1]["stages"].size(), 5);
  EXPECT_THAT(bytes_of("balance/balance.html"), testing::HasSubstr("<td>othello:size=4</td>"));

  request.compute.threads = 1;
  EXPECT_EQ(measure_balance(request).json()["variants"], variants)
      << "finished runs are used again";
  request.compute.given_seed = 2;
  EXPECT_REFUSED(measure_balance(request), "seed: 1, not 2");
}

}  // namespace
}  // namespace orbital
