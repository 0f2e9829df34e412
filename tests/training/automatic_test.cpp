#include "training/config/automatic.hpp"

#include "tests/support/helpers.hpp"
#include "training/config/config_file.hpp"
#include "training/loop/network_trial.hpp"
#include "training/loop/trainer.hpp"
#include "training/players/player_spec.hpp"
#include "training/run/run_identity.hpp"
#include "training/study/experiment_file.hpp"

namespace orbital {
namespace {

Config asked(const std::string& game, const std::vector<Override>& keys = {}) {
  Config config = parse_config("game: " + game, "test");
  apply_overrides(config, keys);
  return config;
}

TEST(Auto, SizesARunForAGpu) {
  const Config on_cpu = with_choices(asked("go"), 2);
  const Config on_gpu = with_choices(asked("go"), 2, Processor::Gpu);
  EXPECT_EQ(on_gpu.network, (NetworkSize{NetworkKind::Conv, 8, 64, 2, Activation::Squared}));
  EXPECT_EQ(on_gpu.selfplay.games, 4096);
  EXPECT_EQ(on_gpu.learner.batch_size, 1024);
  EXPECT_GT(on_gpu.replay_window, on_cpu.replay_window);
  EXPECT_EQ(with_choices(asked("go", {"selfplay.games=9"}), 2, Processor::Gpu).selfplay.games, 9);
}

TEST(Auto, ConvolvesWhereManyCellsHaveStepsOfTheirOwn) {
  for (const char* game : {"go", "atoms"})
    EXPECT_EQ(with_choices(asked(game), 2).network.kind, NetworkKind::Depthwise) << game;
  for (const char* game : {"neutron", "connect4", "othello"})
    EXPECT_EQ(with_choices(asked(game), 2).network.kind, NetworkKind::Dense) << game;
}

TEST(Auto, LooksUpThePlanesThatHoldPieces) {
  for (const auto& [game, planes] : {std::pair("go", 2), {"atoms", 2}, {"neutron", 3}})
    EXPECT_EQ(with_choices(asked(game), 2).network.patterns, planes) << game;
}

TEST(Auto, TriesBothKindsWhereTheBudgetAndTheConfigAllow) {
  EXPECT_DOUBLE_EQ(trial_seconds(asked("othello"), 2).value(), 24);
  EXPECT_EQ(trial_seconds(asked("othello", {"generations=100"}), 1),
            trial_seconds(asked("othello", {"generations=100"}), 8));
  for (const char* key :
       {"minutes=0.5", "generations=2", "network.kind=dense", "network.channels=8"})
    EXPECT_EQ(trial_seconds(asked("othello", {key}), 2), std::nullopt) << key;
}

TEST(Auto, ATrialDependsOnNeitherSeedNorThreads) {
  const Game& game = find_game("connect4:width=4,height=4");
  EXPECT_EQ(trial_match(game, 0.02, {.given_seed = 1, .threads = 1}).value().pairs,
            trial_match(game, 0.02, {.given_seed = 2, .threads = 2}).value().pairs);
  EXPECT_FALSE(trial_match(game, 0.02, {.threads = 1}, [] { return true; }));
}

TEST(Auto, OneKeyChangesOneThing) {
  for (const char* game : {"connect4", "go"}) {
    const Config plain = with_choices(asked(game), 2);
    for (const std::string change :
         {"network.blocks=1", "network.channels=48", "network.pooling=1", "network.activation=relu",
          "selfplay.games=7", "selfplay.sims=200", "selfplay.considered=3", "selfplay.restarts=0.1",
          "replay.window=9", "learner.batch_size=64", "learner.reuse=9", "evaluation.share=0.4"}) {
      EXPECT_THAT(config_differences(with_choices(asked(game, {change}), 2), plain),
                  testing::ElementsAre(testing::StartsWith(replace_all(change, "=", ": "))));
    }
  }
}

TEST(Auto, TheExampleExperimentVariesOneKey) {
  const std::vector<Variant> variants =
      load_experiment(source_folder() / "examples/experiment.yaml").variants;
  EXPECT_THAT(config_differences(with_choices(variants.at(0).config, 2),
                                 with_choices(variants.at(1).config, 2)),
              testing::ElementsAre(testing::StartsWith("selfplay.sims")));
}

TEST(Auto, HurriesOnlyCountedGamesWhereItConvolves) {
  const auto thrift = [](const Config& config) {
    const SelfPlaySettings play = with_choices(config, 2).selfplay;
    return std::pair(play.considered, play.decided_share);
  };
  EXPECT_EQ(thrift(asked("go")), std::pair(8, 0.25));
  EXPECT_EQ(thrift(asked("othello")), std::pair(16, 1.0));
  EXPECT_EQ(thrift(asked("atoms")), std::pair(16, 1.0));
}

TEST(Auto, SpendsLessOfALongerRunOnRating) {
  EXPECT_EQ(with_choices(asked("go", {"minutes=0.5"}), 2).evaluation.share, 0.1);
  EXPECT_EQ(with_choices(asked("go", {"generations=9"}), 2).evaluation.share, 0.1);
  EXPECT_EQ(with_choices(asked("go"), 2).evaluation.share, 0.03);
}

TEST(Auto, GrowsWithTheWorkAndKeepsWhatIsGiven) {
  const Config usual = with_choices(asked("neutron"), 2);
  const Config longer = with_choices(asked("neutron", {"minutes=160"}), 2);
  EXPECT_GT(longer.network.blocks, usual.network.blocks);
  EXPECT_GT(longer.network.channels, usual.network.channels);
  EXPECT_GT(longer.replay_window, usual.replay_window);
  EXPECT_EQ(with_choices(asked("neutron"), 32).network, longer.network);
  EXPECT_EQ(with_choices(asked("neutron", {"cpu_minutes=20"}), 32).network, usual.network);
  EXPECT_EQ(config_yaml(with_choices(asked("go", {"generations=5"}), 1)),
            config_yaml(with_choices(asked("go", {"generations=5"}), 64)));

  Config given = asked("neutron", {"network.blocks=1", "learner.batch_size=7"});
  apply_override(given, "learner.batch_size=AUTO");
  given = with_choices(given, 2);
  EXPECT_EQ(std::tuple(given.network.blocks, given.learner.batch_size),
            std::tuple(1, usual.learner.batch_size));
}

TEST(Auto, ChoosesWithinEveryKeysRange) {
  for (const GameInfo& game : registered_games()) {
    for (const auto& [minutes, cores] : {std::pair{"minutes=0.01", 1}, {"minutes=1e6", 65'536}}) {
      const Config chosen =
          parse_config(config_yaml(with_choices(asked(game.name, {minutes}), cores)), "chosen");
      EXPECT_TRUE(chosen.automatic.empty());
      EXPECT_NO_THROW(expect_trainable(chosen));
    }
  }
}

TEST(Auto, ARunKeepsItsChoicesUntilItIsGivenMoreTime) {
  const TempFolder folder;
  const RunPaths run(folder / "run");
  const auto with = [](const std::string& minutes) {
    return asked("connect4", {"minutes=" + minutes, "selfplay.games=8", "learner.batch_size=16",
                              "learner.reuse=0.1", "selfplay.sims=2", "evaluation.sims=0",
                              "evaluation.openings=random", "evaluation.baselines=[]",
                              "evaluation.suite=none", "network.kind=dense"});
  };
  // The budgets are far too long to limit a generation, and each call is stopped after one.
  const auto train_once = [&](const std::string& minutes) {
    struct Stopped {};
    TrainOptions options{{{.threads = 1}}, run.folder()};
    options.on_generation = [](const Json&) { throw Stopped{}; };
    EXPECT_THROW(train(with(minutes), options), Stopped);
  };
  train_once("20");
  const Config first = run_config(run);
  EXPECT_THAT(config_differences(config_for_run(run, with("20"), 64), first), testing::IsEmpty());
  EXPECT_EQ(config_for_run(run, with("100"), 2).network, with_choices(with("100"), 2).network);

  train_once("100");
  EXPECT_GT(run_config(run).network.channels, first.network.channels);
  EXPECT_EQ(load_model(run.checkpoints()[2])->size, run_config(run).network);
}

TEST(Auto, TakesTheValuesOfAReleasedRun) {
  const RunPaths run(test_data("run.v1"));
  const Config stored = run_config(run);
  Config open = stored;
  open.automatic = automatic_keys();
  open.budget = {.minutes = 600};
  EXPECT_THAT(config_differences(config_for_run(run, open, 8), stored), testing::IsEmpty());
}

}  // namespace
}  // namespace orbital
