#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "nn/learning/learner.hpp"
#include "training/config/config.hpp"
#include "training/data/tally.hpp"

namespace orbital {

/// Where a run stands after a generation. With that generation's checkpoint and the samples in the
/// window, it is all that resuming needs.
struct RunState {
  /// The settings that it is trained with, as YAML. Version 1 did not record them.
  std::string config;
  /// The keys that `auto` chose, and chooses anew for a larger budget.
  std::set<std::string> automatic;
  int generation = 0;
  /// 0 while the model of `--init` has not been beaten.
  int best_generation = 0;
  /// The replay window holds this many of the latest generations.
  int window_generations = 0;
  std::int64_t positions = 0;
  /// Of the checkpoint that `--init` gave, or 0.
  std::uint64_t init_checksum = 0;
  /// Of the game that it was last trained on. Versions 1 and 2 did not record it.
  std::optional<std::uint64_t> rules_checksum;
  /// Those that it was trained under before its present budget, in words.
  std::vector<std::string> earlier_budgets;

  double seconds = 0;
  /// Of the leading process, on all its threads. Unknown in a run that began in version 1.
  std::optional<double> cpu_seconds = 0;
  /// The CPU time that its threads could have had.
  double offered_seconds = 0;
  /// The largest budgets of time that the run has seen to their end.
  double finished_minutes = 0;
  double finished_cpu_minutes = 0;
  /// In seconds under a time budget, else in simulations, so that no decision reads the clock.
  double training_work = 0;
  double rating_work = 0;
  double last_rating_work = 0;
  bool work_is_seconds = false;

  /// The checkpoints that have been rated. In `tallies` they are numbered after the baselines.
  std::vector<int> rated;
  /// The games since the rules or the evaluation_set last changed.
  std::vector<Tally> tallies;
  /// Of what the baselines, the openings and the suite were made of, or 0 if that is not known.
  std::uint64_t evaluation_checksum = 0;
  OptimiserState optimiser;

  int first_in_window() const { return generation - window_generations + 1; }
  /// Whether a budget was at its end when the last generation was recorded.
  bool has_spent(const BudgetSettings& budget) const;
};

std::string run_state_bytes(const RunState& state);
/// Throws an InputError if the bytes are damaged.
RunState parse_run_state(std::string_view bytes);

}  // namespace orbital
