// A run says whether it still improves, by the evaluation_set that the user chooses.

#include <fmt/format.h>

#include "tests/tools/program.hpp"

namespace orbital {
namespace {

using testing::HasSubstr;

class RunRating : public Program {
 protected:
  static std::string train(const std::string& more) {
    return "train quick selfplay.games=40 network.channels=16 --out new " + more;
  }
  std::vector<Json> metrics() const { return json_lines(bytes_of(folder / "new/metrics.jsonl")); }
};

TEST_F(RunRating, GivesTheGainSinceHalfWayEverywhere) {
  const Outcome outcome =
      shell("orbital " + train("generations=50 evaluation.share=0 learner.batch_size=32"));
  EXPECT_EQ(metrics().front()["gain_since"], 0);
  const Json last = metrics().back();
  EXPECT_EQ(last["gain_since"], 24);
  EXPECT_TRUE(last["gain_low"] < last["gain"] && last["gain"] < last["gain_high"]);
  EXPECT_TRUE(exists(folder / "new/checkpoints/0024.safetensors"));
  EXPECT_THAT(outcome.errors,
              testing::ContainsRegex(
                  "gain [-+][0-9]+ ±[0-9]+ Elo since generation 24  random [0-9]+%  greedy"));
  const std::string verdict = fmt::format("generation 50 is {:+} Elo against generation 24",
                                          std::lround(last["gain"].get<double>()));
  EXPECT_THAT(outcome.errors, HasSubstr(verdict));
  const std::string report = bytes_of(folder / "new/report.html");
  EXPECT_LT(report.find(verdict), report.find("<figure>"));
  EXPECT_THAT(report, HasSubstr("Score against each baseline"));
}

TEST_F(RunRating, AnInitModelStaysTheBestUntilItIsBeaten) {
  const std::string command =
      "train quick game=connect4 --init best learner.learning_rate=0.1 learner.batch_size=16 "
      "selfplay.games=40 --out new generations=";
  EXPECT_THAT(shell("orbital " + command + "1").errors,
              HasSubstr("The --init model has not been beaten"));
  EXPECT_EQ(json(command + "2")["best_generation"], 0);
  EXPECT_LT(metrics().back()["scores"]["0000"]["score"], 0.5);
  output("export best --game connect4 --out shipped.safetensors");
  EXPECT_TRUE(bytes_of(folder / "new/best.safetensors") ==
              bytes_of(folder / "shipped.safetensors"));
}

TEST_F(RunRating, TakesTheUsersPlayersSuiteAndOpenings) {
  folder.write("book", R"({"position": "..bbb/bb.../..n.w/ww.../..w.w w neutron"})");
  shell("head -n 3 " + shell_word((source_folder() / "suites/neutron.jsonl").string()) +
        " > suite");
  const std::string own =
      R"( evaluation.openings=book evaluation.suite=suite 'evaluation.baselines=["run:sims=9,name=old", "ugi:cmd=orbital,args=engine mcts,nodes=99,name=engine"]')";
  output(train("generations=1" + own));
  const Json line = metrics().back();
  // White wins that position at once, so every pair is split.
  for (const char* name : {"old", "engine"})
    EXPECT_EQ(line["scores"][name], Json({{"score", 0.5}, {"games", 20}}));
  EXPECT_NEAR(std::remainder(3 * line["suite_error_rate"].get<double>(), 1), 0, 1e-9);
  EXPECT_EQ(line["openings"], "file");

  folder.write("book", "{}");
  EXPECT_THAT(shell("orbital " + train("generations=2" + own)).errors, HasSubstr("have changed"));
  EXPECT_THAT(shell("orbital tournament new:sims=1 --games 1").errors,
              HasSubstr("plays only if you name it"));
}

TEST_F(RunRating, AWrongYardstickIsRefusedBeforeAnythingIsWritten) {
  expect_refusal(train("evaluation.openings=missing"), "evaluation.openings: cannot read");
  expect_refusal(train("game=bobail evaluation.baselines=run"),
                 "evaluation.baselines: the model is of another game");
  expect_refusal(
      train("evaluation.suite=" + shell_word((source_folder() / "suites/bobail.jsonl").string())),
      "the suite is of bobail");
  EXPECT_FALSE(exists(folder / "new"));
}

}  // namespace
}  // namespace orbital
