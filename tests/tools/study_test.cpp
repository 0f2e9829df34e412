#include "tests/tools/program.hpp"

namespace orbital {
namespace {

using testing::HasSubstr;

TEST_F(Program, SolveSaysNullRatherThanGuess) {
  for (const std::string game : {"go", "othello", "gadis", "connect4:width=8"}) {
    const Json solved = json("solve --seconds 0.05 --game " + game);
    EXPECT_TRUE(solved.at("value").is_null()) << game;
    EXPECT_EQ(solved["outcomes"].size(), json("show --game " + game)["legal"].size());
    for (const Json& outcome : solved["outcomes"]) EXPECT_TRUE(outcome.is_null());
  }
  EXPECT_THAT(output("solve --seconds 0.05 --game atoms"), HasSubstr("not settled"));
}

TEST_F(Program, PerfectGetsASuiteFromAPlayersGamesRight) {
  output("solve --game othello:size=6 --suite 10 --from greedy --effort 5000 --out suite");
  const Json score = json("score perfect --suite suite");
  EXPECT_EQ(score["positions"], 10);
  EXPECT_EQ(score["errors"], 0);
  EXPECT_GT(json("score random --suite suite")["errors"], 0);
}

TEST_F(Program, BalanceComparesVariantsAsTheirPlayersGetStronger) {
  const std::string command =
      "balance connect4:width=4,height=4 othello:size=4 generations=4 selfplay.games=128 "
      "network.channels=32 learner.batch_size=128 --games 60";
  const Json variants = json(command)["variants"];
  ASSERT_EQ(variants.size(), 2);
  // Both boards were solved long ago: a draw, and a win for the second player.
  EXPECT_EQ(variants[0]["exact_value"], 0);
  EXPECT_EQ(variants[1]["exact_value"], -1);
  EXPECT_EQ(variants[1]["first_player"], "black");
  EXPECT_GT(variants[0]["draw_rate"], variants[0]["stages"][0]["draw_rate_high"]);
  EXPECT_GT(variants[1]["white_score_low"], 0.7);
  EXPECT_THAT(variants[0]["mean_turns"].get<double>(),
              testing::AllOf(testing::Gt(14), testing::Le(16)));
  EXPECT_EQ(variants[1]["stages"].size(), 5);
  EXPECT_THAT(bytes_of(folder / "balance/balance.html"), HasSubstr("<td>othello:size=4</td>"));

  EXPECT_EQ(json(command + " --threads 1")["variants"], variants) << "finished runs are used again";
  expect_refusal(command + " --seed 2", "seed: 1, not 2");
}

}  // namespace
}  // namespace orbital
