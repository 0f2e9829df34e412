#include <fmt/format.h>

#include "core/support/random.hpp"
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

TEST_F(Tournament, KilledAtRandomMomentsAndResumedWritesTheGamesOfAnUnbrokenOne) {
  const std::string command =
      "tournament run:sims=30 best:sims=10 mcts:sims=300 --games 61 --resume --out ";
  Json unbroken = json(command + "unbroken");
  Random random(1);
  for (int kill = 1; kill <= 6; ++kill) {
    shell(
        fmt::format("orbital {}killed & until [ \"$(cat killed | wc -l)\" -ge {} ] || ! kill -0 "
                    "$!; do sleep 0.002; done; kill -9 $!; wait $!",
                    command, 20 * kill + random.below(10)));
    // A kill in the middle of a write, which is too brief to hit.
    if (kill % 2 == 0) shell(fmt::format("truncate -s -{} killed", 1 + random.below(100)));
  }
  Json resumed = json(command + "killed");
  EXPECT_TRUE(bytes_of(folder / "killed") == bytes_of(folder / "unbroken"));
  EXPECT_THAT(resumed["games_played"].get<int>(), testing::AllOf(testing::Gt(0), testing::Lt(70)));
  resumed["games_played"] = 183;
  EXPECT_EQ(resumed, unbroken);
  unbroken.erase("games_played");
  EXPECT_EQ(json("ratings killed"), unbroken);
}

TEST_F(Tournament, MoreGamesOrAFourthPlayerCostOnlyTheirOwnGames) {
  const std::string command = "tournament run:sims=8 best:sims=4 greedy ";
  const std::string resume = " --resume --out games";
  EXPECT_EQ(json(command + "--games 5" + resume)["games_played"], 15);
  EXPECT_EQ(json(command + "--games 8" + resume)["games_played"], 9);
  EXPECT_EQ(json(command + "random --games 8" + resume)["games_played"], 24);
  const std::string table = output(command + "random --games 8 --out fresh");
  EXPECT_EQ(shell("sort games").out, shell("sort fresh").out);
  EXPECT_EQ(output("ratings games"), table);
  EXPECT_EQ(
      json("tournament random greedy best:sims=4 run:sims=8 --games 8" + resume)["games_played"],
      0);

  expect_refusal(command + "--openings random" + resume, "give the same --openings");
  expect_refusal("tournament run:sims=8 best:sims=4 run:sims=9,name=greedy" + resume,
                 "other weights or options");
  EXPECT_EQ(shell("sort games").out, shell("sort fresh").out);
}

TEST_F(Tournament, StoredRecordsStillResumeAndRate) {
  std::filesystem::copy(test_data("tournament.v1.jsonl"), folder / "games");
  EXPECT_EQ(json("tournament random greedy --game connect4 --games 4 --resume --out games")
                ["games_played"],
            1);
  // Release 0.1 wrote nothing of the tournament.
  shell(R"(sed -i 's/,"tournament":.*/}/' games)");
  EXPECT_EQ(json("tournament random greedy --game connect4 --games 6 --resume --out games")
                ["games_played"],
            2);
  EXPECT_EQ(json("ratings games")["games"], 6);
}

TEST_F(Tournament, AVerdictThatIsReachedNeedsNoMoreGames) {
  const std::string options = " --game connect4 --sprt 0,50 --resume --out games";
  ASSERT_EQ(json("tournament mcts:sims=100 random" + options)["sprt"]["verdict"], "H1");
  const Json swapped = json("tournament random mcts:sims=100" + options);
  EXPECT_EQ(std::pair(swapped["games_played"], swapped["sprt"]["verdict"]),
            std::pair(Json(0), Json("H0")));
}

TEST_F(Tournament, AnInterruptGivesTheTableSoFar) {
  const Outcome outcome = shell(
      "orbital tournament run:sims=50 mcts --games 100000 --openings random --out games --json &\n"
      "until [ \"$(cat games | wc -l)\" -ge 3 ]; do sleep 0.01; done; kill -INT $!; wait $!");
  EXPECT_EQ(outcome.status, 130);
  const Json table = parse_json(outcome.out);
  EXPECT_EQ(table["interrupted"], true);
  EXPECT_EQ(table["players"], json("ratings games")["players"]);
}

TEST_F(Tournament, AGauntletAndARunsCheckpointsBesideOthers) {
  EXPECT_EQ(json("tournament run:sims=1 random greedy mcts:sims=5 --gauntlet --games 2")["games"],
            6);
  const Json pairings =
      json("tournament run:checkpoints=all,sims=1 random --gauntlet --games 2")["pairings"];
  ASSERT_EQ(pairings.size(), 2);
  EXPECT_EQ(std::pair(pairings[1]["first"], pairings[1]["second"]),
            std::pair(Json("run@0002"), Json("random")));
}

TEST_F(Tournament, AShuffledBookHasTheSeedsOrder) {
  EXPECT_EQ(json("openings run --count 30 --out book")["openings"], 30);
  const auto first_game = [&](const std::string& options) {
    EXPECT_EQ(json("tournament run:sims=0 best:sims=0 --openings book --games 1 --out game " +
                   options)["openings"],
              "file");
    return parse_json(bytes_of(folder / "game"))["moves"];
  };
  EXPECT_EQ(first_game("--seed 1"), first_game("--seed 2"));
  EXPECT_NE(first_game("--seed 1 --shuffle"), first_game("--seed 2 --shuffle"));
  EXPECT_EQ(json("tournament run random --games 2 --openings " +
                 shell_word(test_data("openings.v1.jsonl").string()))["games"],
            2);
}

TEST_F(Tournament, OpeningsInDoubtTellSearchesApartWhereRandomOnesDoNot) {
  const std::string command = "tournament best:sims=128 best:sims=32 --game neutron --games 100";
  const Json doubt = json(command);
  EXPECT_EQ(doubt["openings"], "doubt");
  EXPECT_GT(doubt["players"][0]["score"], 0.62);
  EXPECT_LT(json(command + " --openings random")["players"][0]["score"], 0.58);
}

TEST_F(Tournament, RatingsReadAnyRecordsAndRefuseWhatCannotBeRated) {
  const auto game = [](const char* white, const char* black, const char* winner) {
    return json_line({{"game", "connect4"},
                      {"white", white},
                      {"black", black},
                      {"result", {{"winner", winner}, {"reason", "resigned"}}}}) +
           "\n";
  };
  folder.write("games", game("a", "b", "white") + game("a", "b", "white") +
                            game("b", "a", "black") + game("b", "a", "white") +
                            game("a", "a", "white"));
  const Json table = json("ratings games --anchor b");
  EXPECT_EQ(std::tuple(table["games"], table["pairings"].size(), table["players"][0]["wins"]),
            std::tuple(Json(4), 1, Json(3)));
  folder.write("others", game("c", "d", "white"));
  expect_refusal("ratings others -", "no games link", game("a", "b", "white"));
  expect_refusal("ratings --csv games others", "would take the records");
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
