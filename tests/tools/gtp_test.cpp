#include <fmt/format.h>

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

/// Sends each command, and returns the responses without their signs and blank lines.
std::vector<std::string> responses(GtpEngine& engine, const std::string& commands) {
  std::vector<std::string> all;
  for (const std::string& command : split(commands, ';')) {
    const std::string response = engine.answer(command);
    all.emplace_back(trim(response.substr(response.starts_with('=') ? 1 : 0)));
  }
  return all;
}

/// Each side has a wall, and Black has a dead stone behind White's.
std::string settled_go() {
  std::string commands = "boardsize 9;komi 7.5;play b h5";
  for (int row = 1; row <= 9; ++row) commands += fmt::format(";play b e{0};play w f{0}", row);
  return commands + ";play w h7;play w h3;play b c7;play b c3;play w g5";
}

TEST(GtpHandicap, IsPlacedAsTheProtocolSays) {
  GtpEngine engine("random", find_game("go"), {});
  EXPECT_THAT(
      responses(
          engine,
          "fixed_handicap 10;fixed_handicap 2;place_free_handicap 2;undo;clear_board;"
          "set_free_handicap a1 A1;set_free_handicap a1 pass;set_free_handicap C3 e5;play w e5"),
      testing::ElementsAre("? invalid number of stones", "g7 c3", "? board not empty",
                           "? cannot undo", "", "? bad vertex list", "? bad vertex list", "",
                           "? illegal move"));
  EXPECT_EQ(split_words(responses(engine, "clear_board;place_free_handicap 12").back()).size(), 12);
  // White gets a point for each stone, as on the servers.
  EXPECT_EQ(responses(engine, "clear_board;komi 0.5;fixed_handicap 9;final_score").back(),
            "B+71.5");
}

TEST(GtpEnding, DeadStonesAreListedAndCounted) {
  GtpEngine engine("best:sims=50", find_game("go"), {.threads = 1});
  responses(engine, settled_go());
  EXPECT_THAT(responses(engine,
                        "final_status_list dead;final_status_list seki;final_score;komi "
                        "-0.5;final_score;komi 50;final_score"),
              testing::ElementsAre("h5", "", "B+1.5", "", "B+9.5", "", "W+41"));
  EXPECT_THAT(responses(engine, "final_status_list alive")[0], testing::HasSubstr("c7\n"));
  // It passes whether it wins or loses, and whether or not the opponent's pass is relayed.
  EXPECT_THAT(responses(engine, "reg_genmove w;komi 7.5;reg_genmove w;play w pass;genmove b"),
              testing::ElementsAre("pass", "", "pass", "", "pass"));
  EXPECT_NE(responses(engine, "kgs-genmove_cleanup w")[0], "pass");
}

TEST(GtpEnding, StonesAroundALargeNeutralRegionAreDead) {
  const State state = state_of("go",
                               ".bbw...../.bwwbwb../.bwww.b../.bbww..b./.bwbw.wwb/...bw...b/"
                               "...bw..../...bw.w../...bbw... b ended");
  EXPECT_THAT(names_of(state.game(), GoEnding(state.game(), rollout_player()).dead_stones(state)),
              testing::UnorderedElementsAre("e8", "g8", "g7", "h6", "c5", "j5", "j4"));
}

TEST(GtpEnding, APlayerResignsOnlyIfAsked) {
  for (const auto& [player, resigns] :
       {std::pair{"best:sims=20,resign=0.05", true}, {"best:sims=20", false}}) {
    GtpEngine engine(player, find_game("go"), {.threads = 1});
    const std::vector<std::string> steps =
        responses(engine, "komi 70;genmove b;play w a1;genmove b;play w j9;genmove b");
    EXPECT_NE(steps[3], "resign");
    EXPECT_EQ(steps[5] == "resign", resigns);
  }
}

TEST_F(Gtp, TheShippedModelPlaysALargerBoardWithAWarning) {
  folder.write("game.sgf", "(;SZ[13]KM[0.5]HA[2]AB[dj][jd];W[dd];B[jj])");
  const Outcome outcome =
      shell("orbital engine best:sims=8 --protocol gtp",
            "boardsize 19\ngenmove b\nloadsgf game.sgf 2\nplay b d10\nplay b k4\n");
  EXPECT_THAT(outcome.out,
              testing::MatchesRegex("= \n\n= [a-t][0-9]+\n\n= black\n\n. illegal move\n\n= \n\n"));
  EXPECT_THAT(outcome.errors, testing::HasSubstr("trained on a board of 9x9"));
}

TEST_F(Gtp, AnalysisIsLiveUntilTheNextLine) {
  const std::string info =
      "(info move [^\n]* visits [0-9]+ winrate [0-9]+ prior [^\n]* pv [^\n]*\n)+";
  EXPECT_THAT(output("engine best:sims=30 --protocol gtp",
                     "7 lz-analyze b interval 5\n\nlz-genmove_analyze b 10\nlz-analyze 5 allow w "
                     "a1 1\nname\n"),
              testing::MatchesRegex("=7\n" + info + "\n=\n" + info + "play [a-j][1-9]\n\n=\n" +
                                    "(info move A1 [^\n]*\n)+\n= Orbital\n\n"));
}

TEST(GtpGames, AreListedAndChosen) {
  GtpEngine engine("random", find_game("go"), {});
  EXPECT_THAT(
      responses(engine, "list_games;set_game Amazons;set_game Othello;play b f5;play w pass"),
      testing::ElementsAre("Go\nOthello", "? unsupported game", "", "", "? illegal move"));
  responses(engine, "play w f6;play b d3;play w g5;play b h5;play w h4;play b f7;play w h6");
  EXPECT_THAT(responses(engine, "play b PASS;undo;play b PA;undo;genmove b;play w e7"),
              testing::ElementsAre("", "", "", "", "pass", ""));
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
