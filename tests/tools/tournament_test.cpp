#include "tests/tools/program.hpp"

namespace orbital {
namespace {

using testing::HasSubstr;
using Tournament = Program;

TEST_F(Tournament, IsTheSameOnOneThreadAndOnTwo) {
  const std::string command =
      "tournament run:sims=20 run:sims=20,search=gumbel mcts:sims=50 alphabeta:depth=2 random "
      "--games 10 --seed 4 --json";
  EXPECT_EQ(output(command + " --threads 1 --out one"), output(command + " --threads 2 --out two"));
  EXPECT_TRUE(bytes_of(folder / "one") == bytes_of(folder / "two"));
  EXPECT_EQ(json_lines(output("show --batch one")).size(), 100);
}

TEST_F(Tournament, APlayerEnteredTwiceGetsRatingsThatAgree) {
  const Json players =
      json("tournament mcts:sims=40 random mcts:sims=40 --game connect4 --games 100")["players"];
  EXPECT_EQ(players[2]["name"], "mcts:sims=40 #2");
  EXPECT_LT(players[0]["elo_low"], players[2]["elo_high"]);
  EXPECT_LT(players[2]["elo_low"], players[0]["elo_high"]);
  EXPECT_LT(players[1]["elo_high"], players[0]["elo_low"]);
  EXPECT_NEAR(players[0]["elo"].get<double>() + players[1]["elo"].get<double>() +
                  players[2]["elo"].get<double>(),
              0, 1e-3);
}

TEST_F(Tournament, VariesItsOpeningsAndPlaysEachWithBothColours) {
  const std::string other = "'" + test_data("neutron.v1.safetensors").string() + ":sims=0,name=b'";
  EXPECT_GE(
      json("tournament run:sims=0,name=a " + other + " --games 40 --out games")["distinct_games"],
      38);
  const std::vector<Json> games = json_lines(bytes_of(folder / "games"));
  for (std::size_t i = 0; i < games.size(); i += 2) {
    EXPECT_EQ(games[i]["white"], games[i + 1]["black"]);
    EXPECT_EQ(games[i]["moves"][1], games[i + 1]["moves"][1]);
  }
  EXPECT_EQ(json("tournament run random --openings games --games 5")["games"], 5);
  output("tournament run random --openings - --games 2 --out games", R"({"moves": ["c1-c2"]})");
  EXPECT_EQ(json_lines(bytes_of(folder / "games"))[1]["moves"][0], "c1-c2");
}

TEST_F(Tournament, StopsAtAVerdictOrAtFivePoints) {
  const Json test = json("tournament mcts:sims=100 random --game connect4 --sprt 0,50");
  EXPECT_EQ(test["sprt"]["verdict"], "H1");
  EXPECT_LT(test["games"], 100);
  EXPECT_EQ(
      json("tournament random mcts:sims=100 --game connect4 --sprt -10,50")["sprt"]["verdict"],
      "H0");

  const Json match =
      json("tournament random:name=r greedy:name=g --game neutron --match 5 --out games")["match"];
  std::map<std::string, int> points;
  for (const Json& game : json_lines(bytes_of(folder / "games"))) {
    EXPECT_LT(std::max(points["r"], points["g"]), 5);
    points[game[game["result"]["winner"].get<std::string>()]] +=
        game["result"]["points"].get<int>();
  }
  EXPECT_EQ(match["points"], Json({points["r"], points["g"]}));
  EXPECT_GE(points[match["winner"]], 5);
}

TEST_F(Tournament, RatesARunsCheckpointsAgainstItsBaselines) {
  const Json players = json("tournament run:sims=8 --games 4 --anchor random")["players"];
  EXPECT_EQ(players.front()["name"], "0001");
  EXPECT_EQ(players.back()["name"], "random");
  EXPECT_EQ(players.back()["elo"], 0);
}

TEST_F(Tournament, NamesStayTextInTheCsv) {
  const std::string command =
      "tournament 'random:name==1+1' 'random:name=a\"b' --game neutron --games 2 --csv";
  EXPECT_THAT(output(command + " table.csv"), HasSubstr("wins-draws-losses"));
  EXPECT_THAT(bytes_of(folder / "table.csv"),
              testing::AllOf(HasSubstr("\n'=1+1,"), HasSubstr("\n\"a\"\"b\",")));
  EXPECT_EQ(output(command), bytes_of(folder / "table.csv"));
}

}  // namespace
}  // namespace orbital
