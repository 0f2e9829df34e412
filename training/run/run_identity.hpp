// A run is identified by its own state files, and not by files that the user may edit.

#pragma once

#include <optional>

#include "core/support/input_error.hpp"
#include "training/config/automatic.hpp"
#include "training/run/run_paths.hpp"
#include "training/run/run_state.hpp"

namespace orbital {

inline constexpr std::size_t kLargestRunFile = 16'384 * kMegabyte;

/// Reports that a folder holds something other than the run that was asked for.
class FolderTaken : public InputError {
 public:
  FolderTaken(const RunPaths& paths, const std::string& content, Path model = {});

  Path folder;
  /// If the run there cannot go on, a new one can start from these weights.
  Path weights;
};

std::optional<RunState> newest_state(const RunPaths& paths);

/// Returns the config that a run was trained with, from its state or else its `config.yaml`.
Config run_config(const RunPaths& paths);

/// Throws FolderTaken unless the folder is missing, unused, or a run with this config, the budget
/// aside. Returns whether it is such a run.
bool expect_same_run(const RunPaths& paths, const Config& config);

/// Fills in each `auto` key with the value of the run in the folder, unless there is no run or it
/// gets more time. Throws as `expect_same_run` does.
Config config_for_run(const RunPaths& paths, const Config& asked, int cores,
                      Processor processor = Processor::Cpu);

/// Throws FolderTaken if the run in the folder was trained on other code than `game` has now.
void expect_same_rules(const RunPaths& paths, const Game& game);

/// Returns the new `RunState::earlier_budgets` if the run in the folder goes on under `budget`.
std::vector<std::string> budgets_before(const RunPaths& paths, const BudgetSettings& budget);

struct PlannedRun {
  RunPaths paths;
  Config config;
};

/// Applies `expect_same_run` and `expect_same_rules` to runs that are to be compared. None may have
/// had a larger budget, and all must have reached their budget by the same extensions.
void expect_comparable(const std::vector<PlannedRun>& runs);

}  // namespace orbital
