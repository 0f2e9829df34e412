#pragma once

#include <cstdlib>

#include <sys/wait.h>

#include "tests/support/jobs.hpp"

namespace orbital {

/// Open MPI would spend a second on looking for networks, and another before it ends a failed job.
inline const std::string kMpiSettings =
    "OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_pml=ob1 "
    "OMPI_MCA_btl=^ofi,uct,openib OMPI_MCA_odls_base_sigkill_timeout=0 ";

/// Runs the real program through a shell, in a folder of its own that holds the run `run`.
class Program : public Jobs {
 protected:
  struct Outcome {
    int status;
    std::string out;
    std::string errors;
  };

  Outcome shell(const std::string& script, const std::string& input = "") const {
    std::ofstream(folder / ".in") << input;
    const std::string command = "cd '" + folder.path().string() +
                                "' && export ORBITAL_CACHE=cache PATH='" +
                                program_file().parent_path().string() + "':\"$PATH\" && {\n" +
                                script + "\n} <.in >.out 2>.err";
    const int status = std::system(command.c_str());  // NOLINT(bugprone-command-processor)
    return {WEXITSTATUS(status), bytes_of(folder / ".out"), bytes_of(folder / ".err")};
  }

  std::string output(const std::string& arguments, const std::string& input = "") const {
    const Outcome outcome = shell("orbital " + arguments, input);
    EXPECT_EQ(outcome.status, 0) << arguments << ": " << outcome.errors;
    return outcome.out;
  }
  Json json(const std::string& arguments) const {
    return parse_json(output(arguments + " --json"));
  }

  void expect_refusal(const std::string& arguments, const std::string& words,
                      const std::string& input = "") const {
    const Outcome outcome = shell("orbital " + arguments, input);
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_EQ(outcome.out, "") << arguments;
    EXPECT_THAT(outcome.errors, testing::HasSubstr(words)) << arguments;
    EXPECT_LE(std::ranges::count(outcome.errors, '\n'), 2) << outcome.errors;
  }
};

}  // namespace orbital
