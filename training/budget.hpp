#pragma once

#include <optional>

#include "core/support/stopwatch.hpp"
#include "training/run/run_state.hpp"

namespace orbital {

/// Fits a run to its time or to its number of generations. Every decision that could read the clock
/// is here, and under a number of generations none does.
class Budget {
 public:
  struct Settings {
    double minutes = 0;
    /// Above 0 it replaces `minutes`.
    int generations = 0;
    double rating_share = 0;
  };

  /// `clock` has run since this process took up the run; `state` is kept up to date by the caller.
  Budget(const Settings& settings, RunState& state, const Stopwatch& clock);

  /// Since the run began, over all its processes.
  double seconds() const { return earlier_seconds_ + clock_.seconds(); }
  /// Brings the state's wall-clock and CPU time up to now.
  void record_time();
  bool is_spent() const;
  /// From 0 to 1, when `part` of the generation under way is done.
  double progress(double part) const;

  /// How long a stage that begins now may take.
  std::optional<double> selfplay_seconds() const;
  std::optional<double> rating_seconds() const;
  bool is_learning_over() const { return is_timed() && seconds() >= training_end(); }

  /// Records a generation's self-play and learning, which may spend the budget.
  void end_training(double selfplay_seconds, double learning_seconds, std::int64_t simulations);
  bool is_rating_due() const;
  void end_rating(double rating_seconds, std::int64_t simulations);

 private:
  bool is_timed() const { return settings_.generations == 0; }
  double total_seconds() const { return 60 * settings_.minutes; }
  double longest_rating() const;
  /// Leaves time to rate the last checkpoint.
  double training_end() const;

  Settings settings_;
  RunState& state_;
  const Stopwatch& clock_;
  double earlier_seconds_;
  double recorded_cpu_seconds_ = process_cpu_seconds();
  double selfplay_share_ = 0.25;
  double last_rated_progress_ = 0;
};

}  // namespace orbital
