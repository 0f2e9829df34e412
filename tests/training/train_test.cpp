// A run knows what it is, whatever happens to the files that people edit.

#include <regex>

#include "tests/support/jobs.hpp"
#include "training/model_files.hpp"

namespace orbital {
namespace {

class TrainJob : public Jobs {
 protected:
  static void train_small(const std::string& out) {
    train(run_of("quick", kTinyRun + "generations=1 network.channels=8 evaluation.baseline_games=2",
                 out));
  }
  static int resume_stored(const std::string& assignments = "") {
    return train(run_of("run/config.yaml", assignments))->generations;
  }
};

TEST_F(TrainJob, AnyGameIsAConfig) {
  const std::string run = "runs/connect4-width=5-height=4";
  EXPECT_EQ(
      train(run_of("connect4:width=5,height=4", kTinyRun + "generations=1 evaluation.baselines=[]"))
          ->folder,
      run);
  EXPECT_EQ(inspect_model({run})["game"], "connect4:width=5,height=4");
  EXPECT_REFUSED(train(run_of("connect4:width=3", "")), "width");
}

TEST_F(TrainJob, WhatCannotFitInMemoryIsRefusedAtOnce) {
  EXPECT_REFUSED(train(run_of("quick", "network.blocks=40 network.channels=4096")), "the limit is");
  EXPECT_REFUSED(
      train(run_of("atoms", "network.blocks=40 network.channels=256 learner.batch_size=65536")),
      "lower learner.batch_size");
  EXPECT_FALSE(exists(folder / "runs"));
}

TEST_F(TrainJob, AnEditedConfigIsRefusedNamingTheKey) {
  train_small("new");
  const auto expect_named = [&](const std::string& run, const char* pattern, const char* edit,
                                const char* key) {
    const std::string file = run + "/config.yaml";
    const std::string config = bytes_of(file);
    folder.write(file, std::regex_replace(config, std::regex(pattern), edit,
                                          std::regex_constants::format_first_only));
    EXPECT_REFUSED(train(run_of(file, "generations=5")), key);
    folder.write(file, config);
  };
  // A run of version 1 has only its checkpoints and its ratings to go by.
  for (const std::string run : {"new", "run"}) {
    expect_named(run, "neutron", "connect4", R"(game: "neutron", not "connect4")");
    expect_named(run, "channels:.*", "channels: 9", "network.channels");
    expect_named(run, "baselines:.*", "baselines: []", "evaluation.baselines");
    expect_named(run, "\\[\"random", "[\"alphabeta", "evaluation.baselines");
  }
  expect_named("new", "seed: 1", "seed: 2", "seed: 1, not 2");
}

TEST_F(TrainJob, ResumesWithInitBestWhenThatIsAnotherModelByNow) {
  const auto train_from = [](const char* init, const std::string& more) {
    return train(run_of("quick", kTinyRun + "evaluation.baselines=[] " + more, "new", init))
        ->generations;
  };
  train_from("run", "generations=1");
  const std::string start = bytes_of("new/checkpoints/0000.safetensors");
  EXPECT_EQ(train_from("best", "generations=2"), 2);
  EXPECT_TRUE(bytes_of("new/checkpoints/0000.safetensors") == start);
  EXPECT_REFUSED(train_from("best", "generations=3 network.blocks=7"), "network.blocks");
  EXPECT_REFUSED(train_from("new/checkpoints/0002.safetensors", "generations=3"), "--init weights");
  // The stored run of version 1 started from a model too.
  EXPECT_EQ(train(run_of("run/config.yaml", "generations=3", {}, "best"))->generations, 3);
  train_small("fresh");
  EXPECT_REFUSED(train(run_of("fresh/config.yaml", "", {}, "best")), "holds a run");
}

TEST_F(TrainJob, AReleasedRunStillKnowsItsInitAndItsBaseline) {
  copy_stored("run.v2-init", "old");
  copy_stored("run.v2-heads", "heads");
  EXPECT_THAT(notes_of([] { train(run_of("old/config.yaml", "generations=2", {}, "heads")); }),
              testing::StartsWith("resuming after generation 1"));
}

TEST_F(TrainJob, AnEmptyMetricsFileResumes) {
  folder.write("run/metrics.jsonl", "");
  EXPECT_EQ(resume_stored("generations=3"), 3);
  EXPECT_EQ(lines_in("run/metrics.jsonl").back()["generation"], 3);
}

TEST_F(TrainJob, MetricsSavedAgainAreRead) {
  const std::string metrics = bytes_of("run/metrics.jsonl");
  std::string utf16 = "\xFF\xFE";
  for (const char letter : metrics) utf16 += {letter, '\0'};
  for (const std::string& saved : {utf16, replace_all(metrics, "\n", "\r")}) {
    folder.write("run/metrics.jsonl", saved);
    resume_stored();
    EXPECT_EQ(bytes_of("run/metrics.jsonl"), metrics);
  }
}

TEST_F(TrainJob, WhatTheUserPutIntoARunIsKept) {
  const std::map<std::string, std::string> files{
      {"run/config.yaml", bytes_of("run/config.yaml") + "# mine\n"},
      {"run/metrics.jsonl", "notes\n"},
      {"run/best.safetensors", "model\n"},
      {"run/checkpoints/0050.safetensors", "later\n"}};
  for (const auto& [file, text] : files) folder.write(file, text);
  resume_stored("generations=3");
  for (const auto& [file, text] : files) EXPECT_EQ(bytes_of(file + ".~1~"), text);
}

TEST_F(TrainJob, ABestThatIsALinkHarmsNothingThatItPointsTo) {
  const std::string first = bytes_of("run/checkpoints/0001.safetensors");
  remove(folder / "run/best.safetensors");
  create_symlink("checkpoints/0001.safetensors", folder / "run/best.safetensors");
  resume_stored();
  EXPECT_TRUE(bytes_of("run/checkpoints/0001.safetensors") == first);
}

}  // namespace
}  // namespace orbital
