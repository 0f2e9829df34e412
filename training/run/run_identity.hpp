// What a folder holds, by the run's own state and not by files that are there to be edited.

#pragma once

#include <optional>

#include "core/support/input_error.hpp"
#include "training/config/config.hpp"
#include "training/run/run_paths.hpp"
#include "training/run/run_state.hpp"

namespace orbital {

inline constexpr std::size_t kLargestRunFile = 16'384 * kMegabyte;

/// A folder holds something other than the run that was asked for.
class FolderTaken : public InputError {
 public:
  FolderTaken(const RunPaths& paths, const std::string& content, Path model = {});

  Path folder;
  /// If the run there cannot go on, the weights that a new one can start from.
  Path weights;
};

/// The newest state that can be read.
std::optional<RunState> newest_state(const RunPaths& paths);

/// The settings that a run was trained with. Without a state that has them, its `config.yaml`.
Config run_config(const RunPaths& paths);

/// Throws FolderTaken unless the folder is missing, unused, or a run with this config, the budget
/// aside. Returns whether it is such a run.
bool expect_same_run(const RunPaths& paths, const Config& config);

/// `asked` with a value for each `auto`: that of the run in the folder, unless there is none or
/// it gets more time. Throws as `expect_same_run` does.
Config config_for_run(const RunPaths& paths, const Config& asked, int cores);

/// Throws FolderTaken if the run in the folder was trained on other code than `game` has now.
void expect_same_rules(const RunPaths& paths, const Game& game);

/// What `RunState::earlier_budgets` becomes if the run in the folder goes on under `budget`.
std::vector<std::string> budgets_before(const RunPaths& paths, const BudgetSettings& budget);

struct PlannedRun {
  RunPaths paths;
  Config config;
};

/// As `expect_same_run` and `expect_same_rules`, for runs that are to be compared. None may have
/// had a larger budget, and all must come to theirs by the same extensions.
void expect_comparable(const std::vector<PlannedRun>& runs);

}  // namespace orbital
