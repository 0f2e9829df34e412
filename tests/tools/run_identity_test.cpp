// A run knows what it is, whatever happens to the files that people edit.

#include "tests/tools/program.hpp"

namespace orbital {
namespace {

using testing::HasSubstr;

class RunIdentity : public Program {
 protected:
  static constexpr const char* kTrain =
      "train quick generations=1 selfplay.games=8 network.channels=8 evaluation.baseline_games=2 ";

  /// Runs the command that the refusal of `arguments` advises.
  Outcome follow_advice(const std::string& arguments) const {
    const std::string errors = shell("orbital " + arguments).errors;
    return shell(errors.substr(errors.find(": ", errors.find("to start anew")) + 2));
  }
};

TEST_F(RunIdentity, AnEditedConfigIsRefusedNamingTheKey) {
  output(kTrain + std::string("--out new"));
  const auto expect_named = [&](const std::string& run, const std::string& edit, const char* key) {
    shell("rm -rf edited; cp -r " + run + " edited; sed -i '" + edit + "' edited/config.yaml");
    expect_refusal("train edited/config.yaml generations=5", key);
  };
  // A run of version 1 has only its checkpoints and its ratings to go by.
  for (const std::string run : {"new", "run"}) {
    expect_named(run, "s/neutron/connect4/", R"(game: "neutron", not "connect4")");
    expect_named(run, "s/channels:.*/channels: 9/", "network.channels");
    expect_named(run, "s/baselines:.*/baselines: []/", "evaluation.baselines");
    expect_named(run, "s/random/alphabeta/", "evaluation.baselines");
  }
  expect_named("new", "s/seed: 1/seed: 2/", "seed: 1, not 2");
  EXPECT_EQ(json("bench edited --seconds 0.01")["game"], "neutron");
}

TEST_F(RunIdentity, ARunTidiedDownToItsBestIsRefusedWithTheInitToUse) {
  const std::string best = bytes_of(folder / "run/best.safetensors");
  shell("cp run/config.yaml c.yaml");
  for (const std::string tidy : {"run/resume run/checkpoints", "run/config.yaml"}) {
    shell("rm -r " + tidy);
    expect_refusal("train c.yaml --out run", "--init run/best.safetensors --out run-2");
  }
  EXPECT_EQ(follow_advice("train c.yaml --out run").status, 0);
  EXPECT_TRUE(bytes_of(folder / "run/best.safetensors") == best);
}

TEST_F(RunIdentity, ResumesWithInitBestWhenThatIsAnotherModelByNow) {
  const std::string train = "train quick selfplay.games=8 evaluation.baselines=[] --out new ";
  output(train + "generations=1 --init run");
  const std::string start = bytes_of(folder / "new/checkpoints/0000.safetensors");
  EXPECT_EQ(json(train + "generations=2 --init best")["generations"], 2);
  EXPECT_TRUE(bytes_of(folder / "new/checkpoints/0000.safetensors") == start);
  expect_refusal(train + "generations=3 --init best network.blocks=7", "network.blocks");
  // Notes on the model come before these refusals.
  const auto expect_taken = [&](const std::string& arguments, const char* cause) {
    const Outcome outcome = shell("orbital " + arguments);
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_THAT(outcome.errors, HasSubstr(cause));
  };
  expect_taken(train + "generations=3 --init new/checkpoints/0002.safetensors", "--init weights");
  // The stored run of version 1 started from a model too.
  EXPECT_EQ(json("train run/config.yaml generations=3 --init best")["generations"], 3);
  output(kTrain + std::string("--out fresh"));
  expect_taken("train fresh/config.yaml --init best", "holds a run");
}

TEST_F(RunIdentity, AReleasedRunStillKnowsItsInitAndItsBaseline) {
  for (const auto& [stored, name] : {std::pair{"run.v2-init", "old"}, {"run.v2-heads", "heads"}})
    copy(test_data(stored), folder / name, std::filesystem::copy_options::recursive);
  const Outcome resumed = shell("orbital train old/config.yaml --init heads generations=2");
  EXPECT_EQ(resumed.status, 0) << resumed.errors;
  EXPECT_THAT(resumed.errors, testing::StartsWith("resuming after generation 1"));
}

TEST_F(RunIdentity, NoFileStartsAProgramUnasked) {
  shell(R"(printf '#!/bin/sh\ntouch mark\nexec orbital engine random\n' > e; chmod +x e)");
  const std::string baselines = "evaluation.baselines: ['ugi:cmd=./e,args=-x,ms=1']";
  const std::string small =
      "game: neutron\ngenerations: 1\nnetwork.channels: 8\nselfplay.games: 2\n"
      "evaluation.baseline_games: 2\nevaluation.suite: none\n";
  folder.write("c.yaml", small + baselines);
  folder.write("plain.yaml", small);
  folder.write("nested.yaml", "config: c.yaml\nseeds: [1]\nplayer: sims=0\nvariants: {a: }");
  folder.write("variant.yaml", "config: plain.yaml\nvariants:\n  a:\n  b:\n    " + baselines);
  for (const char* command : {"train c.yaml", "experiment nested.yaml", "experiment variant.yaml"})
    expect_refusal(command, "`./e -x`; if you trust it, add --allow-programs");
  for (const char* name : {"mark", "runs", "experiments"}) EXPECT_FALSE(exists(folder / name));

  for (const char* command :
       {"train c.yaml --allow-programs", "experiment nested.yaml --allow-programs",
        "train plain.yaml evaluation.baselines=ugi:cmd=./e,ms=1"}) {
    output(command);
    EXPECT_TRUE(remove(folder / "mark")) << command;
  }
  expect_refusal("train runs/c/config.yaml generations=2", "--allow-programs");
  EXPECT_THAT(bytes_of(folder / "experiments/nested/a/seed-1/provenance.json"),
              HasSubstr("experiment nested.yaml"));
}

TEST_F(RunIdentity, AdviceCanBePasted) {
  output(kTrain + std::string(R"(--out "bob's run")"));
  EXPECT_EQ(follow_advice(kTrain + std::string(R"(--out="bob's run/" seed=2)")).status, 0);
  EXPECT_TRUE(exists(folder / "bob's run-2/best.safetensors"));
}

TEST_F(RunIdentity, MetricsSavedAgainAreRead) {
  const std::string metrics = bytes_of(folder / "run/metrics.jsonl");
  for (const std::string convert : {"iconv -t UTF-16", "tr '\\n' '\\r'"}) {
    shell(convert + " < run/metrics.jsonl > saved; mv saved run/metrics.jsonl");
    output("train run/config.yaml");
    EXPECT_EQ(bytes_of(folder / "run/metrics.jsonl"), metrics) << convert;
  }
}

TEST_F(RunIdentity, WhatTheUserPutIntoARunIsKept) {
  shell(
      "echo '# mine' >> run/config.yaml; echo notes > run/metrics.jsonl; echo model > "
      "run/best.safetensors; echo later > run/checkpoints/0050.safetensors");
  output("train run/config.yaml generations=3");
  EXPECT_EQ(shell("cd run; tail -qn1 config.yaml.~1~ metrics.jsonl.~1~ best.safetensors.~1~ "
                  "checkpoints/0050.safetensors.~1~")
                .out,
            "# mine\nnotes\nmodel\nlater\n");
}

TEST_F(RunIdentity, ABestThatIsALinkHarmsNothingThatItPointsTo) {
  const std::string first = bytes_of(folder / "run/checkpoints/0001.safetensors");
  shell("ln -sf checkpoints/0001.safetensors run/best.safetensors");
  output("train run/config.yaml");
  EXPECT_TRUE(bytes_of(folder / "run/checkpoints/0001.safetensors") == first);
}

// NFS sends only a regular file's lock to its server.
TEST_F(RunIdentity, IsLockedByARegularFile) {
  EXPECT_THAT(shell("flock run/.lock orbital train run/config.yaml").errors,
              HasSubstr("another process is training"));
  EXPECT_TRUE(is_regular_file(folder / "run/.lock"));
}

TEST_F(RunIdentity, AnExperimentComparesOnlyEqualBudgets) {
  const std::string start = "config: run/config.yaml\nseeds: [1]\ngames: 2\nplayer: sims=0\n";
  folder.write("e.yaml", start + "minutes: 0.02\nvariants: {a: }");
  EXPECT_GT(json("experiment e.yaml")["variants"][0]["cpu_seconds"], 0);
  folder.write("e.yaml", start + "minutes: 0.01\nvariants: {b: , a: }");
  expect_refusal("experiment e.yaml",
                 "larger budget than minutes: 0.01\nto start anew: orbital experiment e.yaml --out "
                 "experiments/e-2");
  EXPECT_FALSE(exists(folder / "experiments/e/b"));
  EXPECT_THAT(follow_advice("experiment e.yaml").out, HasSubstr("CPU time"));
}

}  // namespace
}  // namespace orbital
