// Nothing is cut short or ignored without a word, and no input takes time or memory out of
// proportion.

#include "tests/tools/program.hpp"

namespace orbital {
namespace {

using testing::HasSubstr;
using Silence = Program;

TEST_F(Silence, HugeInputIsRefusedInLittleMemory) {
  const auto list = [](int items) {
    return "{\"moves\": [" + join(std::vector<std::string>(items, "[]"), ",") + "]}\n";
  };
  folder.write("lines", list(2'000'000) + std::string(60'000'000, '1') + "\n{}");
  const std::string limited = "ulimit -d 200000; orbital ";
  const std::vector<Json> answers =
      json_lines(shell(limited + "show --game neutron --threads 1 --batch lines").out);
  ASSERT_EQ(answers.size(), 3);
  EXPECT_THAT(answers[0].value("error", ""), HasSubstr("more than 1000000 values"));
  EXPECT_THAT(answers[1].value("error", ""), HasSubstr("line 2: longer than the limit"));
  EXPECT_EQ(answers[2]["to_move"], "white");

  shell("cp run/best.safetensors padded; truncate -s 1900M zeros padded");
  EXPECT_THAT(shell(limited + "inspect zeros").errors, HasSubstr("not a safetensors file"));
  EXPECT_THAT(shell(limited + "inspect padded").errors, HasSubstr("bytes that no tensor owns"));
}

TEST_F(Silence, TasksThatMpiDoesNotJoinAreRefused) {
  const std::string train = " " + kMpiSettings + "orbital train quick generations=1" + kTinyRun;
  for (const std::string launcher :
       {"SLURM_STEP_NUM_TASKS=2", "SLURM_STEP_NUM_TASKS=2 PMI_SIZE=2"}) {
    const Outcome outcome = shell(launcher + train);
    EXPECT_EQ(outcome.status, 2) << launcher;
    EXPECT_THAT(outcome.errors, HasSubstr("MPI")) << launcher;
  }
  EXPECT_FALSE(exists(folder / "runs"));
  EXPECT_EQ(shell("SLURM_NTASKS=4 SLURM_STEP_NUM_TASKS=1" + train).status, 0);
  EXPECT_THAT(shell("PMI_SIZE=2 orbital selfplay run --games 1").errors, HasSubstr("only `train`"));
}

}  // namespace
}  // namespace orbital
