#include "tests/tools/program.hpp"

namespace orbital {
namespace {

using LargeBoards = Program;

constexpr const char* kBriefly =
    " generations=1 selfplay.games=2 selfplay.sims=2 learner.batch_size=16 evaluation.games=2 "
    "evaluation.baselines=[] evaluation.openings=random ";

TEST_F(LargeBoards, ConvolutionsStartARunOnAnotherSize) {
  output("train go game=go:size=5 network.blocks=2 network.channels=8 --out five" +
         std::string(kBriefly));
  output("train go game=go:size=7 --init five --out seven" + std::string(kBriefly));
  const Json moved = json("inspect seven/checkpoints/0000.safetensors");
  EXPECT_EQ(moved["game"], "go:size=7");
  EXPECT_EQ(moved["parameters"], json("inspect five")["parameters"]);
  expect_refusal("analyse five --game go:size=7", "inputs and actions differ");
  expect_refusal("train quick game=neutron:size=7 --init run --out dense", "only convolutions");
}

TEST_F(LargeBoards, ARunWithExtraHeadsResumes) {
  std::filesystem::copy(test_data("run.v2-heads"), folder / "heads",
                        std::filesystem::copy_options::recursive);
  const Outcome resumed = shell("orbital train heads/config.yaml generations=3");
  EXPECT_THAT(resumed.errors, testing::StartsWith("resuming after generation 2\n"));
  const Json last = json_lines(bytes_of(folder / "heads/metrics.jsonl")).back();
  EXPECT_EQ(last["generation"], 3);
  EXPECT_GT(last["margin_loss"], 0);
  EXPECT_GT(last["cell_loss"], 0);
}

TEST_F(LargeBoards, AnalyseShowsTheMargin) {
  const std::string position = " --game othello:size=4 --position 'wwww/wwww/wbbb/wbb. w play'";
  const Json analysis = json("analyse mcts" + position);
  EXPECT_EQ(analysis["margin"], 14);
  EXPECT_EQ(analysis["steps"][0]["margin"], 14);
  EXPECT_THAT(output("analyse mcts" + position), testing::HasSubstr("+14.0"));
  EXPECT_FALSE(json("analyse run --sims 0").contains("margin"));
}

TEST_F(LargeBoards, TheShippedModelFinishesItsGamesOfGo) {
  output(
      "tournament best:sims=32 best:sims=2 random --game go --games 4 --openings random --out "
      "games");
  for (const Json& game : json_lines(bytes_of(folder / "games")))
    EXPECT_EQ(game["result"]["reason"], "passes");
}

}  // namespace
}  // namespace orbital
