
#include <unistd.h>

#include "tests/tools/program.hpp"

namespace orbital {
namespace {

using testing::HasSubstr;
using Gtp = Program;

TEST_F(Gtp, TheEngineAnswersAsTheProtocolSays) {
  EXPECT_EQ(
      output("engine mcts:sims=20 --protocol gtp", R"(1 protocol_version # a comment
# only a comment
boardsize 25
boardsize 5
komi 0.5
2 play B C3
play black d3
play w c3
play w
undo
final_score
undo
undo
known_command genmove
3 dance
quit
name
)"),
      "=1 2\n\n? unacceptable size\n\n= \n\n= \n\n=2 \n\n= \n\n? illegal move\n\n? syntax "
      "error\n\n= \n\n= B+24.5\n\n= \n\n? cannot undo\n\n= true\n\n?3 unknown command\n\n= \n\n");
  expect_refusal("engine run --protocol gtp", "for Go and Othello");
}

TEST_F(Gtp, OrbitalPlaysItselfThroughIt) {
  for (const std::string game : {"go:size=5,komi=2", "othello:size=4"}) {
    const Json result = json(
        "tournament 'gtp:cmd=orbital,args=engine mcts:sims=200 --protocol gtp --threads 1 --game " +
        game.substr(0, game.find(':')) + "' random --games 8 --game " + game);
    EXPECT_FALSE(result["reasons"].contains("forfeit"));
    EXPECT_GE(result["players"][0]["wins"], 6);
  }
}

TEST_F(Gtp, AnEngineMayResignOrPassButNotCheat) {
  folder.write(
      "engine.sh",
      R"(while read -r command rest; do case $command in genmove) printf '= %s\r\n\r\n' "$1" ;; *) printf '=\n\n' ;; esac; done)");
  const auto against = [&](const std::string& step) {
    return shell("orbital tournament 'gtp:cmd=sh,args=engine.sh " + step +
                 "' greedy --game go:size=5 --games 2 --json");
  };
  const Outcome resigned = against("resign");
  EXPECT_EQ(std::pair(parse_json(resigned.out)["reasons"], resigned.errors),
            std::pair(Json{{"resigned", 2}}, std::string()));
  EXPECT_THAT(against("PASS").errors, HasSubstr("count as alive"));
  EXPECT_EQ(parse_json(against("z9").out)["reasons"], Json({{"forfeit", 2}}));
}

TEST_F(Gtp, MovingFirstIsBlacksAdvantageInGo) {
  EXPECT_LT(
      json(
          "tournament random random --game go:size=5,komi=30 --games 20")["first_move_elo"]["high"],
      0);
}

TEST_F(Gtp, SgfGoesOutAndComesIn) {
  const Json played = json("tournament random greedy --game othello --games 4 --out games.sgf");
  EXPECT_EQ(json("ratings games.sgf")["players"], played["players"]);
  EXPECT_EQ(json("show --record games.sgf")["result"]["reason"], "discs");
  EXPECT_EQ(json("tournament random greedy --game othello --games 2 --openings games.sgf")["games"],
            2);
  output("play random --game othello --out games.sgf", "f5\n");
  EXPECT_EQ(shell("wc -l < games.sgf").out, "5\n");
  expect_refusal("selfplay run --out new.sgf", "only Go and Othello");
}

/// Debian's `gnugo` and `grhino`.
class ClassicalEngines : public Program {
 protected:
  void SetUp() override {
    if (access("/usr/games/gnugo", X_OK) == 0 && access("/usr/games/gtp-rhino", X_OK) == 0) return;
    GTEST_SKIP() << "gnugo and gtp-rhino are not in /usr/games";
  }
};

TEST_F(ClassicalEngines, GrhinoPlaysWholeGames) {
  const Json result = json(
      "tournament 'gtp:cmd=/usr/games/gtp-rhino,args=-l 1 -b 0' random --game othello --games 10");
  EXPECT_EQ(result["reasons"], Json({{"discs", 10}}));
  EXPECT_GE(result["players"][0]["wins"], 9);
}

TEST_F(ClassicalEngines, GnuGoCleansUpAndReadsOurSgfToTheSameBoard) {
  const Json result = json(
      "tournament 'gtp:cmd=/usr/games/gnugo,args=--mode gtp --level 1 --chinese-rules "
      "--positional-superko --seed 1' random --game go:size=7 --games 2 --out games.sgf");
  EXPECT_EQ(result["players"][0]["wins"], 2);
  shell("head -n 1 games.sgf > first.sgf");
  const std::vector<std::string> rows =
      split(split_words(json("show --record first.sgf")["position"].get<std::string>())[0], '/');
  for (const std::string colour : {"black", "white"}) {
    std::set<std::string> ours{"="};
    for (int cell = 0; cell < 49; ++cell) {
      if (rows[cell / 7][cell % 7] == colour[0])
        ours.insert(static_cast<char>('A' + cell % 7) + std::to_string(7 - cell / 7));
    }
    const std::vector<std::string> theirs = split_words(
        shell("/usr/games/gnugo --mode gtp -l first.sgf", "list_stones " + colour + "\n").out);
    EXPECT_EQ(std::set(theirs.begin(), theirs.end()), ours);
  }
}

}  // namespace
}  // namespace orbital
