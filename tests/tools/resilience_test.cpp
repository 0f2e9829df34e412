#include <fmt/format.h>

#include "core/support/random.hpp"
#include "tests/tools/program.hpp"
#include "training/run/run_identity.hpp"

namespace orbital {
namespace {

using testing::HasSubstr;

class Resilience : public Program {
 protected:
  /// A run that a signal is to stop has this many generations to go, so it cannot end first.
  static constexpr int kFarOff = 600;

  static std::string settings(int generations) {
    return fmt::format(
        "generations={} selfplay.games=24 selfplay.sims=3 network.blocks=1 "
        "network.channels=48 learner.batch_size=64 learner.reuse=0.4 "
        "evaluation.baseline_games=6 evaluation.sims=4 evaluation.share=0.5 evaluation.suite=none",
        generations);
  }
  static std::string training(const std::string& out, int generations, int threads = 2) {
    return fmt::format("orbital train quick {} --threads {} --memory 64 --out {}",
                       settings(generations), threads, out);
  }
  static int reached(const std::string& out) {
    return newest_state(RunPaths(out)).value().generation;
  }

  /// For a script whose last background job is training in `out`.
  static std::string await_generation(const std::string& out, int generation) {
    return fmt::format(
        "\nuntil [ \"$(cat {}/metrics.jsonl 2>/dev/null | wc -l)\" -ge {} ] || ! kill -0 $!; "
        "do sleep 0.005; done\n",
        out, generation);
  }

  /// Compares the runs at their end, or else one generation after the point that `out` has reached.
  void expect_same_as_unbroken(const std::string& out, int generations, int threads = 2) const {
    const int last = std::min(reached(out) + 1, generations);
    for (const std::string& run : {out, std::string("unbroken")}) {
      TrainRequest request = run_of("quick", settings(generations), run);
      request.compute = {.threads = threads, .memory_mb = 64};
      if (last == generations) {
        train(request);
      } else {
        EXPECT_EQ(train_to(last, request), run == out ? last : 1);
      }
    }
    for (const std::string& file :
         {fmt::format("checkpoints/{:04}.safetensors", last), std::string("best.safetensors")}) {
      EXPECT_TRUE(bytes_of(folder / out / file) == bytes_of(folder / "unbroken" / file))
          << out << file;
    }
    std::vector<Json> metrics = metrics_of(out);
    std::vector<Json> unbroken = metrics_of("unbroken");
    ASSERT_EQ(metrics.size(), last);
    for (int line = 0; line < last; ++line) {
      for (const char* key : {"window", "learner_steps", "elo", "scores"})
        EXPECT_EQ(metrics[line][key], unbroken.at(line)[key]) << out << line << key;
    }
  }

  std::vector<Json> metrics_of(const std::string& out) const {
    return json_lines(bytes_of(folder / out / "metrics.jsonl"));
  }
};

TEST_F(Resilience, KillsAtRandomMomentsChangeNoByte) {
  const char* wanted = std::getenv("ORBITAL_TEST_KILLS");
  const int kills = wanted != nullptr ? std::stoi(wanted) : 8;
  const int generations = kFarOff + 5 * std::max(0, kills - 8);
  Random random(1);
  for (int kill = 0; kill < kills; ++kill) {
    // Some strike while it starts and resumes, the others during a generation. The 31st is rated.
    const bool is_early = kill % 4 == 0;
    const std::string wait = is_early ? "\n" : await_generation("killed", 5 * kill);
    const Outcome outcome =
        shell(training("killed", generations) + " &" + wait +
              fmt::format("sleep 0.{:03}; kill -9 $!; wait $!", random.below(is_early ? 400 : 20)));
    EXPECT_EQ(outcome.status, 137) << outcome.errors;
  }
  expect_same_as_unbroken("killed", generations);
}

TEST_F(Resilience, TwoQuickInterruptsLoseNoWindowOrStep) {
  const Outcome stopped = shell(training("new", kFarOff) + " &" + await_generation("new", 4) +
                                "kill -INT $!; kill -INT $!; wait $!");
  EXPECT_EQ(stopped.status, 130);
  EXPECT_GE(reached("new"), 3);
  expect_same_as_unbroken("new", kFarOff);
}

TEST_F(Resilience, AWriteThatFailsLosesOnlyItsGeneration) {
  // A limit on the size of a file fails a write as a full disk does. These stop the config, the
  // report or the samples, the checkpoint, and the optimiser's state.
  const auto fail_above = [&](int blocks, int generations) {
    // Through a pipe, or the limit would cut off the messages too.
    const Outcome outcome =
        shell(fmt::format("(trap '' XFSZ; ulimit -f {}; {}; echo status $?) 2>&1 | cat", blocks,
                          training("new", generations)));
    EXPECT_THAT(outcome.out, testing::EndsWith("status 1\n")) << blocks;
    EXPECT_THAT(outcome.out, HasSubstr("cannot write")) << blocks;
  };
  for (const int blocks : {1, 8, 100, 250}) fail_above(blocks, 40);
  shell(training("new", kFarOff) + " &" + await_generation("new", 3) + "kill $!; wait $!");
  for (const int blocks : {1, 8, 100, 250}) fail_above(blocks, 40);
  EXPECT_EQ(json("inspect new")["game"], "neutron");
  expect_same_as_unbroken("new", kFarOff);
}

TEST_F(Resilience, OneThreadMeansOneWhateverOpenMpIsTold) {
  const Outcome outcome = shell("OMP_NUM_THREADS=64 MKL_NUM_THREADS=64 " +
                                training("new", kFarOff, 1) + " network.kind=conv &" +
                                await_generation("new", 2) + "ls /proc/$!/task | wc -l; kill $!");
  EXPECT_EQ(trim(outcome.out), "1");
}

TEST_F(Resilience, OddFoldersAndLocalesChangeNothing) {
  const std::string odd = "'é: a,b'";
  ASSERT_EQ(shell("export LC_ALL=de_DE.UTF-8; mkdir " + odd + "; cd " + odd + "; " +
                  training(odd, 2) + " && mv " + odd + " ../new")
                .status,
            0);
  expect_same_as_unbroken("new", 2);
}

TEST_F(Resilience, ALibTorchOfTheOldAbiIsRefusedWhenConfiguring) {
  shell("mkdir -p old/share/cmake/Torch");
  folder.write("old/share/cmake/Torch/TorchConfigVersion.cmake", "set(PACKAGE_VERSION 2.5.1)");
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
    return kMpiSettings +
           "mpirun --oversubscribe "
           "--bind-to none -n 1 " +
           command + (ranks > 1 ? others : "");
  }
};

TEST_F(Ranks, AnyNumberGivesTheSameBytes) {
  for (const int ranks : {1, 2, 3}) {
    const std::string out = fmt::format("on{}", ranks);
    const Outcome outcome = shell(on_ranks(ranks, training(out, 3, 1) + " --json"));
    ASSERT_EQ(outcome.status, 0) << outcome.errors;
    EXPECT_EQ(parse_json(outcome.out)["generations"], 3);
    EXPECT_EQ(metrics_of(out).back()["games_by_rank"], Json(std::vector(ranks, 24 / ranks)));
    expect_same_as_unbroken(out, 3, 1);
  }
  EXPECT_TRUE(is_empty(folder / "elsewhere"));
}

TEST_F(Ranks, ADeadOneEndsTheJobWhichResumesOnAnyNumber) {
  const Outcome broken = shell(on_ranks(2, training("new", kFarOff, 1)) + " &" +
                               await_generation("new", 2) + "kill -9 $(cat pid); wait $!");
  EXPECT_NE(broken.status, 0);
  const Outcome resumed =
      shell(on_ranks(3, training("new", kFarOff, 1)) + " &" +
            await_generation("new", reached("new") + 3) + "kill -9 $(cat pid); wait $!");
  EXPECT_THAT(resumed.errors, HasSubstr("resuming"));
  EXPECT_EQ(metrics_of("new").front()["games_by_rank"].size(), 2);
  EXPECT_EQ(metrics_of("new").back()["games_by_rank"].size(), 3);
  expect_same_as_unbroken("new", kFarOff, 1);
}

TEST_F(Ranks, ShareATimedRunEvenWithFewerGamesThanRanks) {
  ASSERT_EQ(shell(on_ranks(3,
                           "orbital train quick selfplay.games=2 evaluation.suite=none --minutes "
                           "0.01 --threads 1"))
                .status,
            0);
  EXPECT_EQ(metrics_of("runs/quick").back()["games_by_rank"][2], 0);
}

TEST_F(Ranks, TheSlurmScriptRunsWithNoMpirunOnThePath) {
  create_directory_symlink(program_file().parent_path(), folder / "build");
  const Outcome outcome = shell(kMpiSettings +
                                "SLURM_CPUS_PER_TASK=1 "
                                "PATH=/usr/bin:/bin bash " +
                                shell_word((source_folder() / "examples/slurm.sh").string()) +
                                " quick generations=1" + kTinyRun);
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
  const Outcome outcome = shell(training("new", kFarOff) + " &" + await_generation("new", 1) +
                                "grep -o 'liborbital_[a-z]*' /proc/$!/maps | sort -u; kill $!");
  EXPECT_EQ(outcome.out, "liborbital_torch\n");
}

}  // namespace
}  // namespace orbital
