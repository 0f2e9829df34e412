#include "core/support/child_process.hpp"
#include "tests/tools/program.hpp"
#include "tools/protocols/ugi_engine.hpp"

namespace orbital {
namespace {

using testing::HasSubstr;
using Ugi = Program;

constexpr double kPatience = 600;

/// Sends a command, and returns the next line that is no `info`.
std::string ask(ChildProcess& engine, const std::string& command) {
  engine.write_line(command, kPatience);
  std::string line = "info";
  while (line.starts_with("info")) line = engine.read_line(kPatience).value_or("(nothing)");
  return line;
}

TEST_F(Ugi, TheEngineAnswersWhileItSearches) {
  ChildProcess engine({program_file(), "engine", "mcts", "--game", "gadis", "--memory", "2"});
  EXPECT_EQ(ask(engine,
                "setoption name Unknown value 1\nnonsense\nposition startpos moves a1-b1\ngo "
                "infinite\nisready"),
            "readyok");
  EXPECT_EQ(ask(engine, "query p1turn"), "response true");
  EXPECT_THAT(ask(engine, "stop"), testing::AnyOf("bestmove cw", "bestmove ccw"));
  for (const std::string limit :
       {"nodes 50", "movetime 5", "depth 1", "p1time 100 p2time 100 p1inc 0 p2inc 0", ""}) {
    EXPECT_EQ(split_words(ask(engine, "go " + limit)).size(), 2) << limit;
  }
  EXPECT_EQ(ask(engine, "quit"), "(nothing)");
  EXPECT_TRUE(engine.has_ended());
}

TEST_F(Ugi, TheEngineAnswersQueriesInFinishedPositions) {
  const std::string answers = output("engine run --threads 1", R"(ugi
uginewgame
position fen ..bbb/bb.../..n.w/ww.../..w.w w neutron
query result
go nodes 500
position fen ..bbb/bb.../..n.w/ww.../..w.w w neutron moves c3-a3 e3-b3
query gameover
query result
query p1turn
position startpos moves a1-a2
go nodes 1
)");
  EXPECT_THAT(answers, HasSubstr("ugiok\nresponse none\n"));
  EXPECT_THAT(answers, HasSubstr("score mate 2 pv c3-a3 e3-b3\nbestmove c3-a3\nresponse "
                                 "true\nresponse p1win\nresponse false\n"));
  EXPECT_THAT(answers, testing::EndsWith("no valid position\nbestmove none\n"));
}

TEST_F(Ugi, PlayerOneIsWhoeverMovesFirst) {
  EXPECT_EQ(output("engine random --game go",
                   "query p1turn\nposition startpos moves e5 pass pass\nquery result\n"),
            "response true\nresponse p1win\n");
}

TEST_F(Ugi, EveryQueryGetsAResponse) {
  const std::string answers =
      output("engine random --game neutron",
             "query nonsense\nposition startpos a1-a4\nquery p1turn\nquery result\n");
  EXPECT_EQ(std::ranges::count(split(answers, '\n'), "response none"), 3) << answers;
}

TEST(UgiGo, TakesTheTighterLimitAndNamesWhatItIgnores) {
  const auto go = [](const std::string& words) { return parse_go(split_words(words), true); };
  EXPECT_EQ(go("movetime 50 p1time 60000 p2time 60000").limits->seconds, 0.05);
  EXPECT_EQ(go("movetime 9000 p1time 60000").limits->seconds, 2);
  EXPECT_EQ(go("p1time 60000 movestogo 100").limits->seconds, 0.3);
  EXPECT_EQ(go("nodes 5 depth 9").limits->simulations, 5);
  EXPECT_THAT(go("wtime 5 nodes 7").ignored, testing::ElementsAre("wtime", "5"));
}

TEST_F(Ugi, AnEngineMayOpenItsStandardStreamsByName) {
  folder.write("engine.sh", "orbital engine random --game neutron </dev/stdin >/dev/stdout");
  EXPECT_FALSE(
      json("tournament ugi:cmd=sh,args=engine.sh random --game neutron --games 2")["reasons"]
          .contains("forfeit"));
}

TEST_F(Ugi, AnEngineGetsItsOptionsAsItSpellsThem) {
  folder.write(
      "engine.sh",
      "tee -a heard | { echo 'option name Skill Level type spin'; exec orbital engine random; }");
  const std::string command =
      "tournament random --game neutron --games 1 --threads 1 'ugi:cmd=sh,args=engine.sh,option.";
  output(command + "skill level=3,option.Threads=2'");
  EXPECT_THAT(bytes_of(folder / "heard"),
              HasSubstr("setoption name Skill Level value 3\nsetoption name Threads value 2\n"));
  expect_refusal(command + "hsh=1'", "has no option 'hsh'");
}

TEST_F(Ugi, AHangUpEndsAThinkingEngine) {
  folder.write("engine.sh", "exec 9>lock; flock 9; touch thinking; exec sleep 100");
  const Outcome outcome = shell(
      "env --default-signal=HUP orbital tournament ugi:cmd=sh,args=engine.sh,timeout=99 random "
      "--game neutron --threads 1 &\n"
      "until [ -e thinking ]; do sleep 0.01; done; kill -HUP $!; wait $!; echo $?; flock -w 90 "
      "lock echo ended");
  EXPECT_EQ(outcome.out, "130\nended\n");
}

TEST_F(Ugi, ATournamentFinishesGamesWhoseTurnsHaveTwoSteps) {
  for (const std::string game : {"neutron", "gadis:capacity=1,max_turns=60"}) {
    const Json result = json(
        "tournament 'ugi:cmd=orbital,args=engine mcts,nodes=200' random --games 6 --game " + game);
    EXPECT_EQ(result["games"], 6);
    EXPECT_FALSE(result["reasons"].contains("forfeit"));
    EXPECT_GE(result["players"][0]["wins"], 4);
  }
}

}  // namespace
}  // namespace orbital
