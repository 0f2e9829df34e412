#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "nn/learning/learner.hpp"
#include "training/config/config.hpp"
#include "training/data/tally.hpp"

namespace orbital {

/// With its generation's checkpoint and the window's samples, a state is all that resuming needs.
struct RunState {
  /// Holds the run's config as YAML. Version 1 did not record it.
  std::string config;
  /// `auto` chose these keys, and chooses them anew for a larger budget.
  std::set<std::string> automatic;
  int generation = 0;
  /// The best generation is 0 until the model of `--init` is beaten.
  int best_generation = 0;
  /// The replay window holds this many of the latest generations.
  int window_generations = 0;
  std::int64_t positions = 0;
  /// Identifies the checkpoint that `--init` gave, or is 0.
  std::uint64_t init_checksum = 0;
  /// Identifies the rules that the run last trained on. Versions 1 and 2 did not record them.
  std::optional<std::uint64_t> rules_checksum;
  /// Describes in words the budgets that the run had before its present one.
  std::vector<std::string> earlier_budgets;

  double seconds = 0;
  /// Covers all threads of the leading process. It is unknown in a run that began in version 1.
  std::optional<double> cpu_seconds = 0;
  /// The leader's threads could have had this much CPU time.
  double offered_seconds = 0;
  /// Evaluations at even points took these parts of the times above, which no budget counts.
  double unbudgeted_seconds = 0;
  double unbudgeted_cpu_seconds = 0;
  /// These are the largest time budgets that the run has completed.
  double finished_minutes = 0;
  double finished_cpu_minutes = 0;
  /// Work counts seconds under a time budget, and else simulations, so that no clock is read.
  double training_work = 0;
  double evaluation_work = 0;
  double last_evaluation_work = 0;
  bool work_is_seconds = false;

  /// Lists the checkpoints that have been rated. `tallies` numbers them after the baselines.
  std::vector<int> rated;
  /// Counts the games since the rules or the evaluation set last changed.
  std::vector<Tally> tallies;
  /// Covers the baselines, the openings and the suite, or is 0 if they are not known.
  std::uint64_t evaluation_checksum = 0;
  OptimiserState optimiser;
  /// A user's learner keeps its weights and its optimiser here, in a form of its own.
  std::string user_learner;

  int first_in_window() const { return generation - window_generations + 1; }
  /// Returns whether `budget` was spent when the last generation was recorded.
  bool has_spent(const BudgetSettings& budget) const;
};

std::string run_state_bytes(const RunState& state);
/// Throws an InputError if the bytes are damaged.
RunState parse_run_state(std::string_view bytes);

}  // namespace orbital
