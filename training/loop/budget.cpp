#include "training/loop/budget.hpp"

#include <algorithm>

#include "core/support/input_error.hpp"

namespace orbital {
namespace {

/// A short run is cut into at least this many generations.
constexpr double kFewestGenerations = 16;
/// A long run evaluates at most this many checkpoints, so that the fit and the disk stay small.
constexpr double kMostEvaluations = 20;
/// The last evaluation plays more games than the others, and may take this part of their time.
constexpr double kLastEvaluationPart = 0.25;

}  // namespace

Budget::Budget(const BudgetSettings& settings, double evaluation_share, RunState& state,
               const Stopwatch& clock)
    : settings_(settings),
      evaluation_share_(evaluation_share),
      state_(state),
      clock_(clock),
      earlier_seconds_(state.seconds),
      finished_minutes_(counts_cpu() ? state.finished_cpu_minutes : state.finished_minutes),
      was_spent_(state.has_spent(settings)) {
  if (is_timed() && counts_cpu() && !state.cpu_seconds) {
    throw InputError("this run did not record its CPU time: give it minutes or generations");
  }
  if (state.work_is_seconds != is_timed()) {
    state.work_is_seconds = is_timed();
    state.training_work = state.evaluation_work = state.last_evaluation_work = 0;
  }
  if (is_timed()) last_rated_progress_ = progress(0);
}

double Budget::cpu_seconds() const {
  return state_.cpu_seconds.value_or(0) + process_cpu_seconds() - recorded_cpu_seconds_;
}

double Budget::spent_each_second() const {
  return counts_cpu() ? std::max(0.01, cpu_seconds() / seconds()) : 1;
}

void Budget::record_time(int threads) {
  state_.offered_seconds += threads * (seconds() - state_.seconds);
  state_.seconds = seconds();
  if (state_.cpu_seconds) state_.cpu_seconds = cpu_seconds();
  recorded_cpu_seconds_ = process_cpu_seconds();
}

bool Budget::is_spent() const {
  if (!is_timed()) return state_.has_spent(settings_);
  // Time that runs out between two generations does not end the run, which is still to be rated.
  return was_spent_ || finished_minutes_ >= settings_.limit().second;
}

double Budget::longest_evaluation(bool is_last) const {
  return total() * std::max(kLastEvaluationPart * evaluation_share_, is_last ? 0.015 : 0.005);
}

double Budget::training_end() const {
  return total() - std::min(longest_evaluation(true),
                            2.5 * state_.last_evaluation_work * spent_each_second());
}

double Budget::progress(double part) const {
  if (is_timed()) return std::min(1.0, spent() / training_end());
  return (state_.generation + part) / settings_.generations;
}

std::optional<double> Budget::selfplay_seconds() const {
  if (!is_timed()) return std::nullopt;
  const double longest = std::min(training_end() - spent(), total() / kFewestGenerations);
  return selfplay_share_ * longest / spent_each_second();
}

std::optional<double> Budget::evaluation_seconds() const {
  return is_timed() ? std::optional(longest_evaluation(is_spent()) / spent_each_second())
                    : std::nullopt;
}

void Budget::end_training(double selfplay_seconds, double learning_seconds,
                          std::int64_t simulations) {
  if (!is_timed()) {
    // Learning takes about as long as self-play.
    state_.training_work += 2 * static_cast<double>(simulations);
    return;
  }
  const double taken = selfplay_seconds + learning_seconds;
  state_.training_work += taken;
  selfplay_share_ = std::clamp(selfplay_seconds / taken, 0.05, 0.95);
  if (spent() + taken * spent_each_second() / 3 >= training_end())
    finished_minutes_ = settings_.limit().second;
}

bool Budget::is_evaluation_due() const {
  if (state_.rated.empty() || is_spent()) return true;
  const double last = is_timed() ? last_rated_progress_
                                 : static_cast<double>(state_.rated.back()) / settings_.generations;
  const double spacing = 1 / kMostEvaluations;
  if (progress(0) - last < spacing || progress(0) > 1 - spacing / 2) return false;
  const double work = state_.evaluation_work + state_.last_evaluation_work;
  return work <= (1 - kLastEvaluationPart) * evaluation_share_ * (state_.training_work + work);
}

void Budget::end_evaluation(double evaluation_seconds, std::int64_t simulations) {
  state_.last_evaluation_work = is_timed() ? evaluation_seconds : static_cast<double>(simulations);
  state_.evaluation_work += state_.last_evaluation_work;
  last_rated_progress_ = progress(0);
}

}  // namespace orbital
