#include "core/records/record_files.hpp"
#include "tests/tools/program.hpp"

namespace orbital {
namespace {

using RealGames = Program;

TEST_F(RealGames, AReviewIsWrittenIntoTheGame) {
  folder.write("game.jsonl",
               R"({"game":"connect4:width=5,height=4","white":"A","black":"B",)"
               R"("moves":"3 3 2 2 4 4 3","tree":[{},{"step":"3","comment":"mine"}]})");
  const Json review =
      json("analyse perfect --record game.jsonl --review --out once.jsonl")["review"];
  output("analyse perfect --record once.jsonl --review --out twice.jsonl");
  EXPECT_EQ(bytes_of(folder / "twice.jsonl"), bytes_of(folder / "once.jsonl"));

  const GameRecord game = read_record(LineReader(folder / "once.jsonl"), nullptr);
  EXPECT_EQ(game.players[0], "A");
  const std::vector<int> line = game.tree.main_line();
  ASSERT_EQ(line.size(), 8);
  EXPECT_THAT(game.tree[line[1]].comment, testing::StartsWith("mine\nReview: white expects"));
  int marked = 0;
  for (std::size_t step = 0; step < 7; ++step) {
    const bool has_mark = !review[step]["mark"].get<std::string>().empty();
    marked += has_mark ? 1 : 0;
    EXPECT_EQ(game.tree[line[step + 1]].properties.contains("BM"), has_mark);
    EXPECT_EQ(Json(game.tree[game.tree[line[step]].children.back()].step),
              review[step][has_mark ? "best" : "step"]);
  }
  EXPECT_GT(marked, 0);
  expect_refusal("analyse perfect --record game.jsonl --review --out game.jsonl", "another file");
  expect_refusal("analyse perfect --record game.jsonl --out x.jsonl", "add --review");
}

TEST_F(RealGames, EveryCommandTakesACharacterSet) {
  folder.write(
      "a.sgf",
      "(;SZ[9]KM[6.5]PB[Jos\xE9]PW[B]RE[B+R];B[ee])(;SZ[9]KM[0.5]PB[B]PW[Jos\xE9]RE[W+R];B[cc])");
  expect_refusal("ratings a.sgf", "--encoding");
  expect_refusal("ratings a.sgf --encoding latin1", "--pool");
  expect_refusal("ratings a.sgf --encoding none", "'none' is unknown");
  EXPECT_THAT(output("ratings a.sgf --encoding latin1 --pool"), testing::HasSubstr("José"));
  EXPECT_EQ(json("show --record a.sgf --number 2 --encoding cp1252")["game"], "go:komi=0.5");
}

TEST_F(RealGames, NothingIsLearnedFromAFileThatIsMostlyUnreadable) {
  folder.write("games.txt", "Event: a cup\nBlack: A\n1. F5 D6\nWhite: B\n");
  const Outcome outcome = shell("orbital learn games.txt --game othello --out learned");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.errors, testing::HasSubstr("3 of the 4 games in 'games.txt' cannot be read"));
  EXPECT_FALSE(exists(folder / "learned"));
}

TEST_F(RealGames, AModelResignsInAnyGame) {
  const Json result = json(
      "tournament best:sims=8,resign=0.3 best:sims=200 --game connect4 --games 10 --openings "
      "random");
  EXPECT_TRUE(result["reasons"].contains("resigned"));
}

TEST_F(RealGames, GoInTheTerminalEndsWithACountThatCanBeCorrected) {
  const std::string play =
      "play best:sims=20 --game go:size=7 --side black --position "
      "'...bw../...bw../.b.bw.w/...bww./.b.bw.b/...bww./...bw.. b passed'";
  EXPECT_THAT(
      output(play, "pass\ng3\ndone\n"),
      testing::AllOf(
          testing::HasSubstr("dead stones: g3\nArea: Black 28, White 21 + 7.5. white wins by 0.5"),
          testing::HasSubstr("dead stones: none")));
}

}  // namespace
}  // namespace orbital
