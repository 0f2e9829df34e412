// A run says whether it still improves, by the baselines, openings and suite that the user chooses.

#include <fmt/format.h>

#include "tests/support/jobs.hpp"
#include "training/model_files.hpp"
#include "training/report/run_report.hpp"
#include "training/tournament.hpp"

namespace orbital {
namespace {

using testing::HasSubstr;

class RunRating : public Jobs {
 protected:
  static TrainRequest small_run(const std::string& more) {
    return run_of("quick",
                  "selfplay.games=40 selfplay.sims=4 network.blocks=1 network.channels=16 " + more,
                  "new");
  }
  static std::vector<Json> metrics() { return lines_in("new/metrics.jsonl"); }
};

TEST_F(RunRating, GivesTheGainSinceHalfWayEverywhere) {
  train(
      small_run("generations=50 evaluation.share=0 evaluation.suite=none evaluation.sims=4 "
                "learner.batch_size=256"));
  EXPECT_EQ(metrics().front()["gain_since"], 0);
  const Json last = metrics().back();
  EXPECT_EQ(last["gain_since"], 24);
  EXPECT_TRUE(last["gain_low"] < last["gain"] && last["gain"] < last["gain_high"]);
  EXPECT_TRUE(exists(folder / "new/checkpoints/0024.safetensors"));
  EXPECT_THAT(generation_view(last),
              testing::ContainsRegex(
                  "gain [-+][0-9]+ ±[0-9]+ Elo since generation 24  random [0-9]+%  greedy"));
  const std::string verdict = fmt::format("generation 50 is {:+} Elo against generation 24",
                                          std::lround(last["gain"].get<double>()));
  const std::string report = bytes_of("new/report.html");
  EXPECT_LT(report.find(verdict), report.find("<figure>"));
  EXPECT_THAT(report, HasSubstr("Score against each baseline"));
}

TEST_F(RunRating, ComesAtEvenPointsWithAllItsGames) {
  const TrainRequest request =
      run_of("quick",
             "game=connect4 generations=13 evaluation.every=3 evaluation.games=30 "
             "checkpoints.keep=all evaluation.baselines=[]" +
                 kTinyRun,
             "new");
  train_to(2, request);
  EXPECT_TRUE(bytes_of("new/best.safetensors") == bytes_of("new/checkpoints/0002.safetensors"));
  EXPECT_EQ(warnings_of([&] { train(request); }), "");
  std::vector<int> evaluated;
  for (const Json& line : metrics()) {
    if (!line.contains("gain")) continue;
    evaluated.push_back(line["generation"]);
    EXPECT_EQ(line["gain_games"], 30);
  }
  EXPECT_THAT(evaluated, testing::ElementsAre(5, 9, 13));
  EXPECT_EQ(RunPaths("new").checkpoints().generations().size(), 13);
}

TEST_F(RunRating, AnInitModelStaysTheBestUntilItIsBeaten) {
  const std::string ruinous =
      "game=connect4 learner.learning_rate=0.1 learner.batch_size=16 selfplay.games=10 "
      "selfplay.sims=4 learner.reuse=0.4 evaluation.openings=random "
      "evaluation.suite=none evaluation.sims=4 evaluation.baselines=[] generations=";
  train(run_of("quick", ruinous + "1", "new", "best"));
  EXPECT_THAT(bytes_of("new/report.html"), HasSubstr("The --init model has not been beaten"));
  EXPECT_EQ(train(run_of("quick", ruinous + "2", "new", "best"))->best_generation, 0);
  EXPECT_LT(metrics().back()["scores"]["0000"]["score"], 0.5);
  export_model({{"best", "connect4"}, "shipped.safetensors"});
  EXPECT_TRUE(bytes_of("new/best.safetensors") == bytes_of("shipped.safetensors"));
}

TEST_F(RunRating, TakesTheUsersPlayersSuiteAndOpenings) {
  folder.write("book", R"({"position": "..bbb/bb.../..n.w/ww.../..w.w w neutron"})");
  std::vector<std::string> suite = split(bytes_of(source_folder() / "suites/neutron.jsonl"), '\n');
  suite.resize(3);
  folder.write("suite", join(suite, "\n"));
  const auto train_for = [](const std::string& generations) {
    TrainRequest request =
        small_run("evaluation.openings=book evaluation.suite=suite " + generations);
    const std::string engine =
        "ugi:cmd=" + program_file().string() + ",args=engine mcts,nodes=99,name=engine";
    request.overrides.emplace_back("evaluation.baselines",
                                   Json::array({"run:sims=9,name=old", engine}).dump());
    train(request);
  };
  train_for("generations=1");
  const Json line = metrics().back();
  // White wins that position at once, so every pair is split.
  for (const char* name : {"old", "engine"})
    EXPECT_EQ(line["scores"][name], Json({{"score", 0.5}, {"games", 20}, {"forfeits", 0}}));
  EXPECT_NEAR(std::remainder(3 * line["suite_error_rate"].get<double>(), 1), 0, 1e-9);
  EXPECT_EQ(line["openings"], "file");

  folder.write("book", "{}");
  EXPECT_THAT(notes_of([&] { train_for("generations=2"); }), HasSubstr("have changed"));
  EXPECT_THAT(warnings_of([] { tournament({.players = {"new:sims=1"}, .games = 1}); }),
              HasSubstr("plays only if you name it"));
}

TEST_F(RunRating, WrongOpeningsBaselinesOrSuitesAreRefusedBeforeAnythingIsWritten) {
  EXPECT_REFUSED(train(small_run("evaluation.openings=missing")),
                 "evaluation.openings: cannot read");
  EXPECT_REFUSED(train(small_run("game=bobail evaluation.baselines=run")),
                 "evaluation.baselines: the model is of another game");
  copy_file(source_folder() / "suites/bobail.jsonl", "suite");
  EXPECT_REFUSED(train(small_run("evaluation.suite=suite")), "the suite is of bobail");
  EXPECT_FALSE(exists(folder / "new"));
}

}  // namespace
}  // namespace orbital
