#include "tests/support/jobs.hpp"
#include "training/run_experiment.hpp"
#include "training/study/experiment_file.hpp"

namespace orbital {
namespace {

class Experiments : public Jobs {
 protected:
  static Json compare(const std::string& file) { return run_experiment({{}, file}).json(); }
};

TEST_F(Experiments, TrainEveryVariantOnceAndTellABadOneApart) {
  create_directory(folder / "in");
  folder.write("in/base.yaml",
               "game: neutron\nnetwork: {blocks: 0, channels: 32}\nselfplay: {games: 64, sims: 8}\n"
               "learner.batch_size: 64\nevaluation: {games: 2, sims: 0, baselines: [], openings: "
               "random, suite: none}");
  folder.write("in/rates.yaml", R"(
variants:
  frozen: {learner: {learning_rate: 1e-7}}
  "Usual: 1, 2":
Config: base.yaml
generations: 8
seeds: [4, 7]
player: sims=0
openings: random
games: 400)");
  const Json first = compare("in/rates.yaml");
  const Json& frozen = first["variants"][0];
  const Json& usual = first["variants"][1];
  EXPECT_EQ(usual["runs"][1], "experiments/rates/Usual: 1, 2/seed-7");
  EXPECT_THAT(bytes_of(folder / "experiments/rates/frozen/seed-7/config.yaml"),
              testing::AllOf(testing::HasSubstr("seed: 7"), testing::HasSubstr("generations: 8")));
  EXPECT_GT(usual["elo"]["mean"], frozen["elo"]["mean"]);
  EXPECT_LT(usual["elo"]["low"], usual["elo"]["mean"]);
  EXPECT_EQ(usual["error_rate"]["by_seed"].size(), 2);
  EXPECT_LT(usual["error_rate"]["mean"], frozen["error_rate"]["mean"]);
  const std::string starts = bytes_of("experiments/rates/frozen/seed-7/provenance.json");
  EXPECT_EQ(compare("in/rates.yaml"), first);
  EXPECT_EQ(bytes_of("experiments/rates/frozen/seed-7/provenance.json"), starts);
}

TEST_F(Experiments, ShowOnlyTheBudgetInForceAndKeepToIt) {
  const std::string start =
      "config: run/config.yaml\nseeds: [1]\ngames: 2\nplayer: sims=0\nvariants: {a: , b: }\n";
  folder.write("counted.yaml", start + "generations: 3\nopenings: random");
  const Json counted = compare("counted.yaml");
  EXPECT_EQ(counted["budget"], Json({{"generations", 3}}));
  EXPECT_EQ(counted["openings"], "random");
  EXPECT_FALSE(counted.contains("minutes"));
  EXPECT_EQ(lines_in("experiments/counted/b/seed-1/metrics.jsonl").size(), 3);
  folder.write("counted.yaml", start + "minutes: 1");
  EXPECT_REFUSED(compare("counted.yaml"), "another budget");
}

TEST_F(Experiments, DrawCurvesAgainstAReferenceAndKeepTheirGames) {
  folder.write("base.yaml",
               "game: connect4\nnetwork: {blocks: 0, channels: 8}\nselfplay: {games: 4, sims: 2}\n"
               "evaluation: {games: 2, sims: 0, baselines: [], openings: random, suite: none}");
  const std::string start =
      "config: base.yaml\ngenerations: 4\npoints: 2\nseeds: [1, 2]\ngames: 6\nplayer: sims=0\n"
      "openings: random\nvariants: {'=<a>': {selfplay.sims: 3}, b: }\nreference: ";
  folder.write("e.yaml", start + "greedy");
  const Json variants = compare("e.yaml")["variants"];
  EXPECT_EQ(variants[0]["differs"], Json({{"selfplay.sims", 3}}));
  EXPECT_LT(variants[1]["curve"][1]["elo"]["mean"], 0);
  const std::vector<std::string> rows = split(trim(bytes_of("experiments/e/curves.csv")), '\n');
  ASSERT_EQ(rows.size(), 5);
  EXPECT_EQ(rows[0], "variant,generations,elo,elo_low,elo_high,elo_seed_1,elo_seed_2");
  EXPECT_THAT(rows[1], testing::StartsWith(csv_text("=<a>") + ",2,"));
  EXPECT_THAT(rows[4], testing::StartsWith("b,4,"));
  for (const char* file : {"experiments/e/curves.svg", "experiments/e/report.html"}) {
    EXPECT_THAT(bytes_of(file),
                testing::AllOf(testing::HasSubstr("=&#60;a&#62;"), testing::HasSubstr("<polygon"),
                               testing::Not(testing::HasSubstr("<a>"))));
  }
  const auto files_of_games = [] {
    return std::distance(std::filesystem::directory_iterator("experiments/e/games"), {});
  };
  EXPECT_EQ(files_of_games(), 2 + 8);
  folder.write("e.yaml", start + "random");
  compare("e.yaml");
  EXPECT_EQ(files_of_games(), 2 + 8 + 8);
}

TEST_F(Experiments, AreRefusedBeforeAnyTraining) {
  for (const auto& [rest, words] : std::vector<std::pair<std::string, std::string>>{
           {"", "names no variants"},
           {"sedes: [1]", "line 2: unknown key 'sedes'; did you mean 'seeds'?"},
           {"seeds: [1, 1]", "holds 1 twice"},
           {"player: simz=1", "did you mean 'sims'?"},
           {"suite: missing\nvariants: {a: }", "missing"},
           {"variants:\n  a:\n  A:", "line 4: A is given twice"},
           {"variants:\n  a:\n  b: {simz: 1}", "line 4: unknown key 'simz'"},
           {"variants: {a: {minutes: 9}}", "all variants must share"},
           {"points: 3\nvariants: {a: }", "points needs a reference"},
           {"reference: ugi:cmd=touch\nvariants: {a: }", "reference would run the program `touch`"},
           {"reference: best\nvariants: {a: {evaluation.every: 2}}", "all variants must share"},
           {"variants: {../a: }", "names a folder"}}) {
    folder.write("bad.yaml", "config: quick\n" + rest);
    EXPECT_REFUSED(compare("bad.yaml"), words);
  }
  EXPECT_FALSE(exists(folder / "experiments"));
}

TEST(ExperimentFile, AFolderDoesNotHideAShippedConfig) {
  const TempFolder folder;
  create_directory(folder / "neutron");
  folder.write("e.yaml", "config: neutron\nvariants: {a: }");
  EXPECT_EQ(load_experiment(folder / "e.yaml").variants.at(0).config.game, "neutron");
}

TEST(ExperimentFile, OfVersionOneStillOpens) {
  const Experiment experiment = load_experiment(test_data("experiment.v1.yaml"));
  ASSERT_EQ(experiment.variants.size(), 2);
  const auto& [name, config, learner] = experiment.variants[1];
  EXPECT_EQ(std::tuple(name, config.game, config.budget.minutes, config.network.blocks),
            std::tuple("deep", "neutron", 2, 7));
  EXPECT_THAT(experiment.seeds, testing::ElementsAre(5, 6));
  EXPECT_EQ(std::pair(experiment.player, experiment.games),
            std::pair(std::string("ms=3"), std::int64_t{50}));
  EXPECT_NO_THROW(load_experiment(source_folder() / "examples/experiment.yaml"));
}

TEST(Statistics, APairedDifferenceCountsOnlyWhereTwoDiffer) {
  // With a half added to each case, the variance is (30.5 + 10.5 - 20^2 / 1002) / 1002^2.
  const Interval difference = paired_difference(30, 10, 1000);
  EXPECT_DOUBLE_EQ(difference.value, 0.02);
  EXPECT_NEAR(difference.low, 0.007496, 1e-6);
  EXPECT_NEAR(difference.high, 0.032424, 1e-6);
  EXPECT_GT(paired_difference(0, 0, 1000).high, 0);
}

TEST(Statistics, RepeatsGiveStudentsIntervalButNoLessThanChance) {
  const Interval spread = replicate_interval(std::array{10.0, 20.0, 30.0}, {20, 19, 21});
  EXPECT_NEAR(spread.high, 20 + 4.303 * 10 / std::sqrt(3.0), 1e-6);
  const Interval alike = replicate_interval(std::array{5.0, 5.0}, {6, 4, 9});
  EXPECT_EQ(std::tuple(alike.value, alike.low, alike.high), std::tuple(5.0, 3.0, 8.0));
  EXPECT_EQ(replicate_interval(std::array{5.0}, {5, 4, 6}).high, 6);
}

}  // namespace
}  // namespace orbital
