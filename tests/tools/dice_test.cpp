#include "tests/tools/program.hpp"

namespace orbital {
namespace {

using DiceCommands = Program;
using testing::HasSubstr;

TEST_F(DiceCommands, ShowTheChancesAndAskNoPlayerForARoll) {
  EXPECT_EQ(json("show --game ur")["chances"]["r2"], 0.375);
  EXPECT_THAT(output("show --game ur --moves 'r3 b1'"),
              HasSubstr(" 1  * w . .     * .\n    a b c d e f g h\nhand: white 6, black 7\n"));
  EXPECT_TRUE(json("analyse mcts:sims=20 --game ur")["best"].is_null());
  const std::string answers =
      output("engine random --game ur",
             "query chances\ngo\nposition startpos moves r3\nquery chances\ngo\n");
  EXPECT_THAT(answers,
              testing::AllOf(HasSubstr("response r0 0.0625 r1 0.25"), HasSubstr("bestmove none"),
                             HasSubstr("response none"), HasSubstr("bestmove b1")));
}

TEST_F(DiceCommands, PlayRollsForBothSidesAndAnewUnlessSeeded) {
  const std::string play = "play random --game ur:pieces=1";
  std::string input;
  for (int i = 0; i < 30; ++i) input += "d1\nc1\nb1\na1\nundo\n";
  const std::string seeded = output(play + " --seed 3", input);
  EXPECT_THAT(seeded, testing::AllOf(HasSubstr("white rolls r"), HasSubstr("black rolls r")));
  EXPECT_EQ(output(play + " --seed 3", input), seeded);
  EXPECT_NE(output(play, input), output(play, input));
}

TEST_F(DiceCommands, RecordsAreLearnedAndRatedAndEnginesPlay) {
  output("selfplay mcts:sims=8 --game ur:pieces=2 --games 4 --targets --out games.jsonl");
  EXPECT_EQ(json("learn games.jsonl generations=1 learner.batch_size=16 --out learned")["games"],
            4);
  EXPECT_TRUE(
      json("analyse learned:sims=8 --record games.jsonl --review")["totals"]["white"]["luck"]
          .is_number());
  const Json match = json(
      "tournament 'ugi:cmd=orbital,args=engine learned,nodes=8' random --game ur:pieces=2 --games "
      "2");
  EXPECT_EQ(match["reasons"], Json({{"borne_off", 2}}));
}

TEST_F(DiceCommands, TheExamplesKeepTheContract) {
  const auto plugin = [](const char* name) {
    return " --plugin " + shell_word((source_folder() / "examples" / name).string());
  };
  EXPECT_EQ(json("check pig --games 3" + plugin("pig.cpp"))["ok"], true);
  // With a goal of 2, any face but 1 wins, so the first player wins 6 of 7 games.
  EXPECT_NEAR(json("solve --game pig:goal=2" + plugin("pig.cpp"))["score"].get<double>(), 6.0 / 7,
              1e-7);
  EXPECT_EQ(json("check morris --games 3" + plugin("morris.cpp"))["ok"], true);
  EXPECT_THAT(output("show --game morris --moves 'a1 b2'" + plugin("morris.cpp")),
              HasSubstr(" 2  |   b-------.-------.   |\n    |           |           |\n 1  "
                        "w-----------.-----------.\n"));
}

}  // namespace
}  // namespace orbital
