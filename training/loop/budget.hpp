#pragma once

#include <optional>

#include "core/support/stopwatch.hpp"
#include "training/config/config.hpp"
#include "training/run/run_state.hpp"

namespace orbital {

/// Fits a run to its time or to its number of generations. Every decision that could read a clock
/// is here, and under a number of generations none does.
class Budget {
 public:
  /// `clock` has run since this process took up the run; `state` is kept up to date by the caller.
  Budget(const BudgetSettings& settings, const EvaluationSettings& evaluation, RunState& state,
         const Stopwatch& clock);

  /// Brings the state's wall-clock and CPU time up to now.
  void record_time(int threads);
  bool is_spent() const;
  /// Returns the run's progress from 0 to 1, when `part` of the current generation is done.
  double progress(double part) const;

  /// Says how long a stage that begins now may take. All public times are in wall-clock seconds.
  std::optional<double> selfplay_seconds() const;
  std::optional<double> evaluation_seconds() const;
  bool is_learning_over() const { return is_timed() && spent() >= training_end(); }

  /// Records a generation's self-play and learning, which may spend the budget.
  void end_training(double selfplay_seconds, double learning_seconds, std::int64_t simulations);
  bool is_evaluation_due() const;
  /// Returns the last of the even points that the run has reached, in the unit of its budget.
  double point() const { return settings_.limit().second * points_reached_ / points_; }
  void end_evaluation(double evaluation_seconds, std::int64_t simulations);

 private:
  bool is_timed() const { return settings_.generations == 0; }
  bool counts_cpu() const { return settings_.cpu_minutes > 0; }
  double seconds() const { return earlier_seconds_ + clock_.seconds(); }
  double cpu_seconds() const;

  // The private times are in the budget's own seconds, which may be CPU seconds.
  double total() const { return 60 * settings_.limit().second; }
  double spent() const;
  int count_points_reached() const;
  double spent_each_second() const;
  double longest_evaluation(bool is_last) const;
  /// Leaves time to evaluate the last checkpoint.
  double training_end() const;

  BudgetSettings settings_;
  double evaluation_share_;
  /// Without even points, evaluations come as often as their share allows.
  int points_;
  RunState& state_;
  const Stopwatch& clock_;
  double earlier_seconds_;
  double recorded_cpu_seconds_ = process_cpu_seconds();
  /// Refers to the largest budget of this kind that the run has completed.
  double& finished_minutes_;
  bool was_spent_;
  double selfplay_share_ = 0.25;
  double last_rated_progress_ = 0;
  int points_reached_ = 0;
  int points_evaluated_ = 0;
  double cpu_seconds_after_training_ = 0;
};

}  // namespace orbital
