#include <fmt/format.h>

#include "core/support/random.hpp"
#include "tests/tools/program.hpp"

namespace orbital {
namespace {

using testing::HasSubstr;

class Resilience : public Program {
 protected:
  static std::string train(const std::string& out, int generations, int threads = 2) {
    return fmt::format(
        "orbital train quick generations={} selfplay.games=48 network.channels=32 "
        "learner.batch_size=64 evaluation.baseline_games=6 --threads {} --out {}",
        generations, threads, out);
  }

  /// For a script whose last background job is training in `out`.
  static std::string await_generation(const std::string& out, int generation) {
    return fmt::format(
        "\nuntil [ \"$(cat {}/metrics.jsonl 2>/dev/null | wc -l)\" -ge {} ] || ! kill -0 $!; "
        "do sleep 0.005; done\n",
        out, generation);
  }

  void expect_same_as_unbroken(const std::string& out, int generations, int threads = 2) const {
    if (!exists(folder / "unbroken")) {
      ASSERT_EQ(shell(train("unbroken", generations, threads)).status, 0);
    }
    for (const std::string& file : {fmt::format("checkpoints/{:04}.safetensors", generations),
                                    std::string("best.safetensors")}) {
      EXPECT_TRUE(bytes_of(folder / out / file) == bytes_of(folder / "unbroken" / file))
          << out << file;
    }
    const std::vector<Json> metrics = metrics_of(out);
    ASSERT_EQ(metrics.size(), generations);
    for (const char* key : {"window", "learner_steps", "elo", "scores"}) {
      EXPECT_EQ(metrics.back().at(key), metrics_of("unbroken").back().at(key)) << out << key;
    }
  }

  std::vector<Json> metrics_of(const std::string& out) const {
    return json_lines(bytes_of(folder / out / "metrics.jsonl"));
  }
};

TEST_F(Resilience, KillsAtRandomMomentsChangeNoByte) {
  const char* wanted = std::getenv("ORBITAL_TEST_KILLS");
  const int kills = wanted != nullptr ? std::stoi(wanted) : 8;
  const int generations = 3 * kills + 40;
  Random random(1);
  int landed = 0;
  for (int kill = 0; kill < kills; ++kill) {
    // Some strike while it starts and resumes, the others during a generation.
    const bool is_early = kill % 4 == 0;
    const std::string wait = is_early ? "\n" : await_generation("killed", 3 * kill - 2);
    const Outcome outcome =
        shell(train("killed", generations) + " &" + wait +
              fmt::format("sleep 0.{:03}; kill -9 $!; wait $!", random.below(is_early ? 400 : 40)));
    EXPECT_THAT(outcome.status, testing::AnyOf(137, 0)) << outcome.errors;
    landed += outcome.status == 137 ? 1 : 0;
  }
  fmt::print("{} of {} kills landed\n", landed, kills);
  EXPECT_GT(landed, kills / 2);
  ASSERT_EQ(shell(train("killed", generations)).status, 0);
  expect_same_as_unbroken("killed", generations);
}

TEST_F(Resilience, TwoQuickInterruptsLoseNoWindowOrStep) {
  const Outcome stopped = shell(train("new", 40) + " &" + await_generation("new", 3) +
                                "kill -INT $!; kill -INT $!; wait $!");
  EXPECT_EQ(stopped.status, 130);
  EXPECT_THAT(shell(train("new", 40)).errors, HasSubstr("resuming"));
  expect_same_as_unbroken("new", 40);
}

TEST_F(Resilience, AWriteThatFailsLosesOnlyItsGeneration) {
  // A limit on the size of a file fails a write as a full disk does. These stop the config, the
  // report or the samples, the checkpoint, and the optimiser's state.
  const auto fail_above = [&](int blocks, int generations) {
    // Through a pipe, or the limit would cut off the messages too.
    const Outcome outcome =
        shell(fmt::format("(trap '' XFSZ; ulimit -f {}; {}; echo status $?) 2>&1 | cat", blocks,
                          train("new", generations)));
    EXPECT_THAT(outcome.out, testing::EndsWith("status 1\n")) << blocks;
    EXPECT_THAT(outcome.out, HasSubstr("cannot write")) << blocks;
  };
  for (const int blocks : {1, 8, 100, 250}) fail_above(blocks, 40);
  shell(train("new", 40) + " &" + await_generation("new", 3) + "kill $!; wait $!");
  for (const int blocks : {1, 8, 100, 250}) fail_above(blocks, 40);
  EXPECT_EQ(json("inspect new")["game"], "neutron");
  ASSERT_EQ(shell(train("new", 40)).status, 0);
  expect_same_as_unbroken("new", 40);
}

TEST_F(Resilience, AnEmptyMetricsFileResumes) {
  folder.write("run/metrics.jsonl", "");
  EXPECT_EQ(json("train run/config.yaml generations=3")["generations"], 3);
  EXPECT_EQ(metrics_of("run").back()["generation"], 3);
}

TEST_F(Resilience, OneThreadMeansOneWhateverOpenMpIsTold) {
  const Outcome outcome = shell("OMP_NUM_THREADS=64 MKL_NUM_THREADS=64 " + train("new", 1000, 1) +
                                " network.kind=conv &" + await_generation("new", 2) +
                                "ls /proc/$!/task | wc -l; kill $!");
  EXPECT_EQ(trim(outcome.out), "1");
}

TEST_F(Resilience, WhatCannotFitInMemoryIsRefusedAtOnce) {
  expect_refusal("train quick network.blocks=40 network.channels=4096", "the limit is");
  expect_refusal("train atoms network.blocks=40 network.channels=256 learner.batch_size=65536",
                 "lower learner.batch_size");
  EXPECT_FALSE(exists(folder / "runs"));
}

TEST_F(Resilience, OddFoldersAndLocalesChangeNothing) {
  const std::string odd = "'é: a,b'";
  ASSERT_EQ(shell("export LC_ALL=de_DE.UTF-8; mkdir " + odd + "; cd " + odd + "; " + train(odd, 2) +
                  " && mv " + odd + " ../new")
                .status,
            0);
  expect_same_as_unbroken("new", 2);
}

TEST_F(Resilience, ALibTorchOfTheOldAbiIsRefusedWhenConfiguring) {
  shell("mkdir -p old/share/cmake/Torch");
  folder.write("old/share/cmake/Torch/TorchConfig.cmake",
               "set(TORCH_CXX_FLAGS -D_GLIBCXX_USE_CXX11_ABI=0)");
  const Outcome outcome =
      shell("CMAKE_PREFIX_PATH=$PWD/old cmake -B build -S '" + source_folder().string() + "'");
  EXPECT_NE(outcome.status, 0);
  EXPECT_THAT(join(split_words(outcome.errors), " "), HasSubstr("built with the old C++ ABI"));
}

class Ranks : public Resilience {
 protected:
  void SetUp() override {
    if (!exists(program_file().parent_path() / "liborbital_mpi.so"))
      GTEST_SKIP() << "Orbital is built without MPI";
    create_directory(folder / "elsewhere");
  }

  /// The other ranks start in an empty folder, and leave their process numbers beside it.
  static std::string on_ranks(int ranks, const std::string& command) {
    const std::string others =
        fmt::format(" : -n {} sh -c 'echo $$ >pid; cd elsewhere; exec {}'", ranks - 1, command);
    return "OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 mpirun --oversubscribe "
           "--bind-to none -n 1 " +
           command + (ranks > 1 ? others : "");
  }
};

TEST_F(Ranks, AnyNumberGivesTheSameBytes) {
  for (const int ranks : {1, 2, 3}) {
    const std::string out = fmt::format("on{}", ranks);
    const Outcome outcome = shell(on_ranks(ranks, train(out, 5, 1) + " --json"));
    ASSERT_EQ(outcome.status, 0) << outcome.errors;
    EXPECT_EQ(parse_json(outcome.out)["generations"], 5);
    EXPECT_EQ(metrics_of(out).back()["games_by_rank"], Json(std::vector(ranks, 48 / ranks)));
    expect_same_as_unbroken(out, 5, 1);
  }
  EXPECT_TRUE(is_empty(folder / "elsewhere"));
}

TEST_F(Ranks, ADeadOneEndsTheJobWhichResumesOnAnyNumber) {
  const Outcome broken = shell(on_ranks(2, train("new", 120, 1)) + " &" +
                               await_generation("new", 2) + "kill -9 $(cat pid); wait $!");
  EXPECT_NE(broken.status, 0);
  EXPECT_THAT(shell(on_ranks(3, train("new", 120, 1))).errors, HasSubstr("resuming"));
  expect_same_as_unbroken("new", 120, 1);
}

TEST_F(Ranks, ShareATimedRunEvenWithFewerGamesThanRanks) {
  ASSERT_EQ(
      shell(on_ranks(3, "orbital train quick selfplay.games=2 --minutes 0.02 --threads 1")).status,
      0);
  EXPECT_EQ(metrics_of("runs/quick").back()["games_by_rank"][2], 0);
}

TEST_F(Ranks, TheSlurmScriptRunsWithNoMpirunOnThePath) {
  create_directory_symlink(program_file().parent_path(), folder / "build");
  const Outcome outcome = shell(
      "OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 SLURM_CPUS_PER_TASK=1 "
      "PATH=/usr/bin:/bin bash " +
      shell_word((source_folder() / "examples/slurm.sh").string()) +
      " quick generations=1 selfplay.games=8");
  ASSERT_EQ(outcome.status, 0) << outcome.errors;
  EXPECT_EQ(metrics_of("runs/quick").back()["games"], 8);
}

TEST_F(Ranks, ABadConfigIsReportedOnce) {
  const Outcome outcome = shell(on_ranks(2, "orbital train quick simz=1"));
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.errors, HasSubstr("simz"));
  EXPECT_EQ(outcome.errors.find("simz"), outcome.errors.rfind("simz"));
}

TEST_F(Ranks, WithoutMpirunNothingOfMpiIsLoaded) {
  const Outcome outcome = shell(train("new", 1000) + " &" + await_generation("new", 1) +
                                "grep -o 'liborbital_[a-z]*' /proc/$!/maps | sort -u; kill $!");
  EXPECT_EQ(outcome.out, "liborbital_torch\n");
}

}  // namespace
}  // namespace orbital
