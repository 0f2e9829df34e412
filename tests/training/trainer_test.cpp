#include "training/loop/trainer.hpp"

#include "nn/checkpoint.hpp"
#include "tests/support/helpers.hpp"
#include "training/arena/match.hpp"
#include "training/config/config_file.hpp"
#include "training/players/player_name.hpp"
#include "training/report/run_report.hpp"
#include "training/run/run_identity.hpp"

namespace orbital {
namespace {

namespace fs = std::filesystem;

struct Killed {};

class Training : public testing::Test {
 protected:
  Training() {
    keep_libraries_single_threaded();
    config = parse_config(R"(
game: connect4:width=5,height=4
generations: 4
network: {blocks: 1, channels: 32}
selfplay: {games: 40, sims: 8}
learner: {batch_size: 64}
evaluation: {games: 10, sims: 8, suite: none, baselines: [random], baseline_games: 4})",
                          "test");
  }

  TrainOptions options(const std::string& name) const {
    return {{{.threads = 2, .memory_mb = 128}}, folder / name};
  }
  RunPaths paths(const std::string& name) const { return RunPaths(folder / name); }

  void train_until(const std::string& name, int generation) const {
    TrainOptions stopping = options(name);
    stopping.on_generation = [&](const Json& metrics) {
      if (metrics["generation"] == generation) throw Killed{};
    };
    EXPECT_THROW(train(config, stopping), Killed);
  }

  void expect_same_as_unbroken(const std::string& name) const {
    train(config, options(name));
    train(config, options("unbroken"));
    EXPECT_TRUE(bytes_of(paths(name).checkpoints()[4]) ==
                bytes_of(paths("unbroken").checkpoints()[4]));
    EXPECT_TRUE(bytes_of(paths(name).best()) == bytes_of(paths("unbroken").best()));
    std::vector<int> generations;
    for (const std::string& line : split(trim(bytes_of(paths(name).metrics())), '\n')) {
      generations.push_back(parse_json(line)["generation"]);
    }
    EXPECT_THAT(generations, testing::ElementsAre(1, 2, 3, 4));
  }

  TempFolder folder;
  Config config;
};

TEST_F(Training, ImprovesPlay) {
  for (const char* change :
       {"game=neutron", "generations=8", "selfplay.games=300", "selfplay.sims=16",
        "network.channels=64", "learner.batch_size=256", "learner.learning_rate=0.005"}) {
    apply_override(config, change);
  }
  EXPECT_GT(train(config, options("run")).best_generation, 1);
  MatchPlan plan{.game = &find_game("neutron")};
  for (const Path& file : {paths("run").best(), paths("run").checkpoints()[1]}) {
    const PlayerSpec player = read_player(PlayerName(file.string() + ":sims=0"));
    plan.entrants.push_back({"", player_factory(player, *plan.game, {})});
  }
  plan.pair_all(200);
  plan.draw_openings(State(*plan.game));
  EXPECT_GT(play_matches(plan, [](const MatchGame&) { return true; }).front().score(), 0.7);
}

TEST_F(Training, ResumesToTheSameBytes) {
  train_until("run", 1);
  train_until("run", 3);
  std::ofstream(paths("run").metrics(), std::ios::app) << R"({"generation": 4, "cut)";
  fs::remove(paths("run").best());
  expect_same_as_unbroken("run");
}

TEST_F(Training, GrowsItsNetworkAndResumesOnEitherSideOfThat) {
  apply_overrides(config, {"network.blocks=2", "network.growth=0.5"});
  train_until("run", 2);
  train_until("run", 3);
  expect_same_as_unbroken("run");
  EXPECT_EQ(load_model(paths("run").checkpoints()[2])->size.blocks, 1);
  EXPECT_EQ(load_model(paths("run").checkpoints()[3])->size.blocks, 2);
}

TEST_F(Training, FallsBackFromADamagedGeneration) {
  train_until("run", 3);
  fs::resize_file(paths("run").checkpoints()[3], 100);
  expect_same_as_unbroken("run");
}

TEST_F(Training, ResumesARunKilledBeforeItsFirstCheckpoint) {
  TrainOptions stopping = options("run");
  stopping.on_progress = [](double, std::string_view) { throw Killed{}; };
  EXPECT_THROW(train(config, stopping), Killed);
  expect_same_as_unbroken("run");
}

TEST_F(Training, AFinishedRunStaysAndALargerBudgetExtendsIt) {
  train(config, options("run"));
  EXPECT_EQ(train(config, options("run")).resumed_from, 4);
  config.budget.generations = 5;
  const TrainResult extended = train(config, options("run"));
  EXPECT_EQ(std::pair(extended.resumed_from, extended.generations), std::pair(4, 5));
  EXPECT_EQ(load_config(paths("run").config()).budget.generations, 5);
}

TEST_F(Training, ATimeBudgetEndsAndStaysFinished) {
  apply_override(config, "minutes=0.01");
  const TrainResult result = train(config, options("run"));
  EXPECT_GE(result.best_generation, 1);
  EXPECT_EQ(train(config, options("run")).generations, result.generations);
}

TEST_F(Training, NeverOverwritesWhatIsNotThisRun) {
  train_until("run", 2);
  Config other = config;
  other.seed = 2;
  EXPECT_REFUSED(train(other, options("run")), "seed: 1, not 2");

  TrainOptions nested = options("run");
  nested.on_generation = [&](const Json&) { train(config, options("run")); };
  EXPECT_REFUSED(train(config, nested), "another process");

  fs::remove_all(paths("run").states().folder());
  EXPECT_REFUSED(train(config, options("run")), "cannot be resumed");

  fs::create_directory(folder / "mine");
  const Path own = folder.write("mine/config.yaml", "game: neutron");
  EXPECT_REFUSED(train(config, options("mine")), "not a run");
  EXPECT_EQ(bytes_of(own), "game: neutron");
}

TEST_F(Training, KeepsItsDiskBounded) {
  config.budget.generations = 60;
  apply_overrides(config, {"selfplay.games=4", "replay.window=100"});
  train(config, options("run"));
  EXPECT_LE(paths("run").checkpoints().generations().size(), 36);
  EXPECT_LE(paths("run").samples().generations().size(), 10);
  EXPECT_THAT(paths("run").states().generations(), testing::ElementsAre(59, 60));
}

TEST_F(Training, SelfPlayRunsBatchedThroughLibTorch) {
  for (const char* change : {"selfplay.backend=torch", "game=gadis:rim=WW..BB..",
                             "network.kind=conv", "network.channels=8", "generations=1"}) {
    apply_override(config, change);
  }
  train(config, options("run"));
  EXPECT_EQ(parse_json(bytes_of(paths("run").metrics()))["games_by_rank"], Json::array({40}));
}

TEST_F(Training, RecordsEachStartThatTrains) {
  TrainOptions first = options("run");
  first.command = {"orbital", "train", "my config"};
  config.budget.generations = 1;
  train(config, first);
  const std::string once = bytes_of(paths("run").provenance());
  train(config, options("run"));
  EXPECT_EQ(bytes_of(paths("run").provenance()), once);

  config.budget.generations = 2;
  train(config, {{{.threads = 1}}, folder / "run"});
  const Json starts = parse_json(bytes_of(paths("run").provenance()));
  ASSERT_EQ(starts.size(), 2);
  EXPECT_EQ(starts[0], parse_json(once)[0]);
  EXPECT_EQ(starts[0]["command"], "orbital train 'my config'");
  EXPECT_EQ(starts[0]["threads"], 2);
  EXPECT_EQ(starts[1]["threads"], 1);
  EXPECT_EQ(starts[1]["plugins"], Json::array());
  EXPECT_THAT(starts[1]["precision"].get<std::string>(), testing::AnyOf("float32", "bfloat16"));
  const Json stored = parse_json(bytes_of(test_data("run.v3/provenance.json")));
  for (const auto& field : stored[0].items())
    EXPECT_TRUE(starts[1].contains(field.key())) << field.key();
}

TEST_F(Training, KeepsAProvenanceThatItCannotRead) {
  train_until("run", 1);
  folder.write("run/provenance.json", "notes");
  train_until("run", 2);
  EXPECT_EQ(bytes_of(folder / "run/provenance.json.~1~"), "notes");
  EXPECT_EQ(parse_json(bytes_of(paths("run").provenance())).size(), 1);
}

TEST_F(Training, StartsNoProgramByDefault) {
  config.evaluation.baselines = {"random", "ugi:cmd=touch,args=" + (folder / "mark").string()};
  EXPECT_REFUSED(train(config, options("run")), "`touch " + (folder / "mark").string() + "`");
  EXPECT_TRUE(fs::is_empty(folder.path()));
}

TEST_F(Training, SaysWhenSelfPlaysGamesCapARating) {
  apply_overrides(config, {"generations=1", "evaluation.games=100"});
  train(config, options("run"));
  EXPECT_THAT(progress_verdict(parse_json(bytes_of(paths("run").metrics()))),
              testing::HasSubstr(
                  "played 40 of 100 games for the gain, as selfplay.games caps evaluation.games."));
}

TEST_F(Training, RatesAnewWhenABaselineHasChanged) {
  config.budget.generations = 2;
  train(config, options("rival"));
  config.evaluation.baselines = {folder / "rival.safetensors"};
  const auto train_against = [&](int rival) {
    folder.write("rival.safetensors", bytes_of(paths("rival").checkpoints()[rival]));
    train(config, options("run"));
    ++config.budget.generations;
    return newest_state(paths("run")).value().tallies.size();
  };
  EXPECT_EQ(train_against(1), 3);
  EXPECT_EQ(train_against(1), 5);
  EXPECT_EQ(train_against(2), 2);
  EXPECT_EQ(
      parse_json(split(trim(bytes_of(paths("run").metrics())), '\n').back())["ratings"].size(), 2);
}

TEST_F(Training, RunsAreComparableOnlyIfExtendedAlike) {
  const auto compare = [&](const std::vector<std::string>& names) {
    std::vector<PlannedRun> runs;
    runs.reserve(names.size());
    for (const std::string& name : names) runs.push_back({paths(name), config});
    expect_comparable(runs);
  };
  config.budget.generations = 2;
  train(config, options("a"));
  train(config, options("b"));
  train_until("stopped", 1);
  EXPECT_NO_THROW(compare({"a", "stopped", "new"}));
  config.budget.generations = 3;
  for (const char* extended : {"a", "b"}) {
    EXPECT_NO_THROW(compare({"a", "b"}));
    train(config, options(extended));
    EXPECT_REFUSED(compare({"new", "a"}), "extended from generations: 2, but");
    EXPECT_REFUSED(compare({"a", "stopped"}), "stopped at generation 1");
  }
}

TEST_F(Training, ARunOfEachVersionStillResumes) {
  for (const std::string run : {"run.v1", "run.v2", "run.v2-width", "run.v2-squared",
                                "run.v2-atoms", "run.v3", "run.v4", "run.v4-patterns"}) {
    fs::copy(test_data(run), folder / run, fs::copy_options::recursive);
    Config stored = load_config(paths(run).config());
    const int generations = stored.budget.generations++;
    const NetworkSize network = peek_checkpoint(paths(run).best()).size;
    const TrainResult result = train(stored, options(run));
    EXPECT_EQ(run_config(paths(run)).network, network) << run;
    EXPECT_EQ(std::pair(result.resumed_from, result.generations),
              std::pair(generations, generations + 1));
  }
}

}  // namespace
}  // namespace orbital
