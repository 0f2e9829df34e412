// What the commands that train refuse, and what they advise instead.

#include "tests/tools/program.hpp"

namespace orbital {
namespace {

using testing::HasSubstr;

class RunIdentity : public Program {
 protected:
  static constexpr const char* kTrain =
      "train quick generations=1 selfplay.games=8 network.channels=8 evaluation.baseline_games=2 "
      "evaluation.suite=none ";

  /// Runs the command that the refusal of `arguments` advises.
  Outcome follow_advice(const std::string& arguments) const {
    const std::string errors = shell("orbital " + arguments).errors;
    return shell(errors.substr(errors.find(": ", errors.find("to start anew")) + 2));
  }
};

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
  shell(R"(cp -r "bob's run" edited; sed -i 's/seed: 1/seed: 2/' edited/config.yaml)");
  EXPECT_EQ(json("bench edited --seconds 0.01")["game"], "neutron");
  EXPECT_EQ(follow_advice(kTrain + std::string(R"(--out="bob's run/" seed=2)")).status, 0);
  EXPECT_TRUE(exists(folder / "bob's run-2/best.safetensors"));
}

// NFS sends only a regular file's lock to its server.
TEST_F(RunIdentity, IsLockedByARegularFile) {
  EXPECT_THAT(shell("flock run/.lock orbital train run/config.yaml").errors,
              HasSubstr("another process is training"));
  EXPECT_TRUE(is_regular_file(folder / "run/.lock"));
}

TEST_F(RunIdentity, AnExperimentComparesOnlyEqualBudgets) {
  const std::string start = "config: run/config.yaml\nseeds: [1]\ngames: 2\nplayer: sims=0\n";
  folder.write("e.yaml", start + "minutes: 0.011\nvariants: {a: }");
  EXPECT_GT(json("experiment e.yaml")["variants"][0]["cpu_seconds"], 0);
  EXPECT_THAT(bytes_of("experiments/e/a/seed-1/config.yaml"), HasSubstr("minutes: 0.011"));
  folder.write("e.yaml", start + "minutes: 0.01\nvariants: {b: , a: }");
  expect_refusal("experiment e.yaml",
                 "larger budget than minutes: 0.01\nto start anew: orbital experiment e.yaml --out "
                 "experiments/e-2");
  EXPECT_FALSE(exists(folder / "experiments/e/b"));
  EXPECT_THAT(follow_advice("experiment e.yaml").out, HasSubstr("CPU time"));
}

TEST_F(RunIdentity, AnExperimentNamesARunThatDidNotGetItsCores) {
  folder.write(
      "cpu.yaml",
      "config: run/config.yaml\nseeds: [1]\nplayer: sims=0\nvariants: {a: }\ncpu_minutes: 0.02");
  // Four threads on one CPU.
  const Outcome outcome = shell(
      "taskset -c \"$(taskset -cp $$ | grep -o '[0-9]*$')\" orbital experiment cpu.yaml --threads "
      "4 --json");
  EXPECT_THAT(outcome.errors, HasSubstr("did not get its cores"));
  const Json variant = parse_json(outcome.out)["variants"][0];
  EXPECT_LT(variant["cores_busy"], 0.3);
  EXPECT_GT(variant["cpu_seconds"], 0.8);
}

}  // namespace
}  // namespace orbital
