#include "tests/tools/program.hpp"

namespace orbital {
namespace {

using LongThink = Program;
using testing::HasSubstr;

TEST_F(LongThink, CtrlCPrintsTheTableSoFar) {
  // The first report on standard error shows that the search is under way.
  const Outcome outcome = shell(
      "orbital analyse mcts --game go --ms 600000 --lines 2 --threads 1 --json 2>progress &\n"
      "while ! grep -q 'main line' progress; do sleep 0.1; done; kill -TERM $!; wait $!");
  EXPECT_EQ(outcome.status, 130);
  const Json analysis = parse_json(outcome.out);
  EXPECT_GT(analysis["simulations"], 100);
  EXPECT_GE(4 * analysis["steps"][1]["visits"].get<int>(), analysis["simulations"]);
}

TEST_F(LongThink, GoesOnWithinItsMemory) {
  const std::string command = "analyse mcts --game connect4 --sims 30000 --memory 1 --threads 1";
  const Json analysis = json(command);
  EXPECT_EQ(analysis["simulations"], 30'000);
  EXPECT_GT(analysis["prunings"], 0);
  EXPECT_EQ(analysis["out_of_memory"], false);
  EXPECT_THAT(output(command), HasSubstr("to make room"));
}

TEST_F(LongThink, ShowsWholeLinesOfTheChosenSteps) {
  const std::string command = "analyse --game othello --only 'f5, d3' --sims 3000 --threads 1";
  const Json analysis = json(command);
  ASSERT_EQ(analysis["steps"].size(), 2);
  const std::vector<std::string> line = analysis["steps"][0]["pv"];
  EXPECT_GT(line.size(), 8);
  EXPECT_THAT(output(command), HasSubstr(join(line, " ") + "\n"));
  expect_refusal("analyse mcts --game othello --only a1", "'a1' is not legal");
  expect_refusal("analyse greedy --game othello --lines 2", "name a model or mcts");
  expect_refusal("analyse greedy --game othello --ms 5", "cannot take --ms");
}

TEST_F(LongThink, GivesOwnershipForTheSideToMove) {
  // A corner can never be turned.
  const Json othello = json(
      "analyse --game othello --sims 1 --position "
      "'bbb...../bb....../b......./...wb.../...bw.../......../......ww/......ww b play'");
  EXPECT_GT(othello["ownership"][0][0], 0.5);
  EXPECT_LT(othello["ownership"][7][7], -0.5);
  const std::string go = "analyse --game go --sims 1 --moves 'c3 c7 e3 e7 g3 g7 c4 c6 g4 g6 e4'";
  EXPECT_GT(json(go)["ownership"][1][4], 0.5);
  EXPECT_LT(json(go)["ownership"][7][4], -0.5);
  EXPECT_THAT(output(go), HasSubstr("ownership, from 100 for white"));
  EXPECT_FALSE(json("analyse run --sims 1").contains("ownership"));
}

TEST_F(LongThink, UgiGivesSeveralLinesOfChosenSteps) {
  const std::string answers =
      output("engine mcts --game connect4 --threads 1",
             "setoption name MultiPV value 3\ngo nodes 300 searchmoves 1 7\n");
  EXPECT_THAT(answers, testing::ContainsRegex("multipv 1 .* pv [17] .*multipv 2 .* pv [17] "));
  EXPECT_THAT(answers, testing::Not(HasSubstr("multipv 3")));
  EXPECT_THAT(answers, testing::ContainsRegex("bestmove [17]"));
}

}  // namespace
}  // namespace orbital
