#include "tests/tools/program.hpp"
#include "tools/protocols/gtp_engine.hpp"

namespace orbital {
namespace {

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

TEST(GtpTime, ANewGameHasANewClock) {
  GtpEngine engine("random", find_game("go:size=5"), {});
  const GtpClock& black = engine.clock(Side::Black);
  engine.answer("time_left b 1 0");
  EXPECT_EQ(black.seconds_for_a_step(), 1 / kStepsToPlanFor);
  engine.answer("clear_board");
  EXPECT_EQ(black.seconds_for_a_step(), std::nullopt);

  for (const char* line : {"time_settings 60 0 0", "time_left b 1 0", "clear_board"})
    engine.answer(line);
  EXPECT_EQ(black.seconds_for_a_step(), 60 / kStepsToPlanFor);
}

TEST(GtpTime, OvertimeCounts) {
  GtpEngine engine("random", find_game("go:size=5"), {});
  engine.answer("time_settings 60 30 1");
  engine.answer("time_left w 0 0");
  EXPECT_EQ(engine.clock(Side::White).seconds_for_a_step(), 15);
  EXPECT_EQ(engine.clock(Side::Black).seconds_for_a_step(), 60 / kStepsToPlanFor + 15);
  engine.answer("time_left w 20 5");
  EXPECT_EQ(engine.clock(Side::White).seconds_for_a_step(), 2);
}

TEST(GtpScore, OfOthelloIsKnownOnlyAtTheEnd) {
  GtpEngine engine("random", find_game("othello"), {});
  EXPECT_EQ(engine.answer("play b f5"), "= \n\n");
  EXPECT_EQ(engine.answer("final_score"), "? cannot score\n\n");
  engine.answer("clear_board");
  // The shortest game, in which Black takes every disc.
  for (const char* move : {"b e6", "w f4", "b e3", "w f6", "b g5", "w d6", "b e7", "w f5", "b c5"})
    engine.answer(std::string("play ") + move);
  EXPECT_EQ(engine.answer("final_score"), "= B+64\n\n");
}

}  // namespace
}  // namespace orbital
