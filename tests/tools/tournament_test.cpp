#include <fmt/format.h>

#include "core/support/random.hpp"
#include "tests/tools/program.hpp"

namespace orbital {
namespace {

using testing::HasSubstr;
using Tournament = Program;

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

TEST_F(Tournament, AnInterruptGivesTheTableSoFar) {
  folder.write("book", "{}");
  const Outcome outcome = shell(
      "orbital tournament run:sims=50 mcts --games 100000 --openings book --out games --json &\n"
      "until [ \"$(cat games | wc -l)\" -ge 3 ]; do sleep 0.01; done; kill -INT $!; wait $!");
  EXPECT_EQ(outcome.status, 130);
  const Json table = parse_json(outcome.out);
  EXPECT_EQ(table["interrupted"], true);
  EXPECT_EQ(table["players"], json("ratings games")["players"]);
}

TEST_F(Tournament, TakesItsOptionsAndABookFromStandardInput) {
  const std::string command = "tournament random greedy mcts:sims=5 --game neutron --games 2 ";
  output(command + "--openings - --out games", R"({"moves": ["c1-c2"]})");
  EXPECT_EQ(lines_in("games")[1]["moves"][0], "c1-c2");
  EXPECT_EQ(json_lines(output("show --batch games")).size(), 6);
  const Json gauntlet = json(command + "--gauntlet --anchor greedy");
  EXPECT_EQ(gauntlet["games"], 4);
  EXPECT_EQ(gauntlet["players"][1]["elo"], 0);
  EXPECT_EQ(json("tournament random mcts:sims=100 --game connect4 --sprt -10,50")["sprt"]["elo0"],
            -10);
  expect_refusal(command + "--shuffle", "--shuffle needs --openings FILE");
}

TEST_F(Tournament, RatingsPrintTheSameTableAsTextOrCsv) {
  const std::string command = "tournament random greedy --game neutron --games 2 ";
  const std::string text = output(command + "--out games --csv table.csv");
  EXPECT_THAT(text, HasSubstr("wins-draws-losses"));
  EXPECT_EQ(output("ratings -", bytes_of("games")), text);
  EXPECT_EQ(output(command + "--csv"), bytes_of("table.csv"));

  output(command + "--openings random --out others");
  expect_refusal("ratings games others", "--pool");
  EXPECT_EQ(json("ratings games others --pool")["games"], 4);
  expect_refusal("ratings --csv games others", "would take the records");
}

}  // namespace
}  // namespace orbital
