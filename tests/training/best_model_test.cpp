#include "tests/support/jobs.hpp"
#include "training/analyse.hpp"
#include "training/model_files.hpp"
#include "training/score.hpp"

namespace orbital {
namespace {

using testing::HasSubstr;
using BestModel = Jobs;

TEST_F(BestModel, ShippedOnesAreSmallAndBeatAShortRun) {
  create_directory(folder / "runs");
  rename(folder / "run", folder / "runs/run");
  for (const auto& file : std::filesystem::directory_iterator(source_folder() / "models")) {
    if (file.path().extension() != ".safetensors") continue;
    const std::string game = replace_all(file.path().stem().string(), "-", ":");
    EXPECT_LE(file.file_size(), 4'000'000) << game;
    EXPECT_TRUE(inspect_model({"best", game})["file"].is_null()) << game;
    // An export is in float32, which not every shipped file is.
    export_model({{"best", game}, game + "-best.safetensors"});
    export_model({{file.path().string()}, game + "-file.safetensors"});
    EXPECT_TRUE(bytes_of(game + "-best.safetensors") == bytes_of(game + "-file.safetensors"))
        << game;
  }
  EXPECT_LT(score({"best:sims=20", "neutron"}).score.error_rate().value, 0.11);
  EXPECT_LT(score({"best:sims=20", "connect4"}).score.error_rate().value, 0.1);
}

TEST_F(BestModel, IsSettledByAMatchOnce) {
  // Runs of these very options are preferred to the shipped model.
  const std::string game = "neutron:max_turns=99";
  const std::string briefly =
      "generations=1 selfplay.games=2 evaluation.suite=none evaluation.baselines=[] game=" + game;
  train(run_of("quick", briefly, "runs/a"));
  train(run_of("quick", briefly, "runs/b: 1,2", "run"));
  create_directory(folder / "runs/c");
  folder.write("runs/c/best.safetensors", "damaged");
  const auto find_best = [&] {
    EXPECT_EQ(inspect_model({"best", game})["file"], "runs/b: 1,2/best.safetensors");
  };
  EXPECT_THAT(notes_of(find_best), HasSubstr("playing"));
  EXPECT_THAT(notes_of(find_best), testing::Not(HasSubstr("playing")));
  EXPECT_THAT(warnings_of(find_best), HasSubstr("passes over"));
  EXPECT_EQ(analyse({"runs/b: 1,2:sims=7,cpuct=1"}).json()["simulations"], 7);
}

}  // namespace
}  // namespace orbital
