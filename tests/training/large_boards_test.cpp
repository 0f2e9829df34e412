#include "tests/support/jobs.hpp"
#include "training/analyse.hpp"
#include "training/model_files.hpp"
#include "training/tournament.hpp"

namespace orbital {
namespace {

using LargeBoards = Jobs;

TEST_F(LargeBoards, ConvolutionsStartARunOnAnotherSize) {
  const std::string briefly =
      " generations=1 selfplay.games=2 selfplay.sims=2 learner.batch_size=16 evaluation.games=2 "
      "evaluation.sims=2 evaluation.baselines=[] evaluation.openings=random";
  train(run_of("go", "game=go:size=5 network.blocks=2 network.channels=8" + briefly, "five"));
  train(run_of("go", "game=go:size=7" + briefly, "seven", "five"));
  const Json moved = inspect_model({"seven/checkpoints/0000.safetensors"});
  EXPECT_EQ(moved["game"], "go:size=7");
  EXPECT_EQ(moved["parameters"], inspect_model({"five"})["parameters"]);
  EXPECT_EQ(analyse({"five", {"go:size=7"}}).analysis.ownership.size(), 49);
  EXPECT_REFUSED(train(run_of("quick", "game=neutron:size=7", "dense", "run")),
                 "only convolutions");
}

TEST_F(LargeBoards, ARunWithExtraHeadsResumes) {
  copy_stored("run.v2-heads", "heads");
  EXPECT_THAT(notes_of([] { train(run_of("heads/config.yaml", "generations=3")); }),
              testing::StartsWith("resuming after generation 2\n"));
  const Json last = lines_in("heads/metrics.jsonl").back();
  EXPECT_EQ(last["generation"], 3);
  EXPECT_GT(last["margin_loss"], 0);
  EXPECT_GT(last["cell_loss"], 0);
}

TEST_F(LargeBoards, TheShippedModelFinishesItsGamesOfGo) {
  EXPECT_EQ(tournament({.players = {"best:sims=32", "best:sims=2", "random"},
                        .position = {"go"},
                        .games = 4,
                        .openings = "random"})
                .json()["reasons"],
            Json({{"passes", 12}}));
}

}  // namespace
}  // namespace orbital
