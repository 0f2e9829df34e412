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
/// Each of the others is short enough for this many to fit, so that the run's course can be drawn.
constexpr double kFewestEvaluations = 12;
/// A shorter evaluation has too few games to say anything, so a short run has fewer instead.
constexpr double kUsefulEvaluationSeconds = 0.5;
/// The time kept for the last evaluation is at most this multiple of the one before it.
constexpr double kLastEvaluationGrowth = 8;
/// A generation that ends this fraction of the spacing before an even point has reached it.
constexpr double kPointTolerance = 0.1;

}  // namespace

Budget::Budget(const BudgetSettings& settings, const EvaluationSettings& evaluation,
               RunState& state, const Stopwatch& clock)
    : settings_(settings),
      evaluation_share_(evaluation.share),
      points_(evaluation.every),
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
  points_evaluated_ = count_points_reached();
}

double Budget::spent() const {
  return counts_cpu() ? cpu_seconds() - state_.unbudgeted_cpu_seconds
                      : seconds() - state_.unbudgeted_seconds;
}

int Budget::count_points_reached() const {
  if (!is_timed()) return state_.generation * points_ / settings_.generations;
  if (is_spent()) return points_;
  return std::min(points_ - 1, static_cast<int>(progress(0) * points_ + kPointTolerance));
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
  const double part = kLastEvaluationPart * evaluation_share_;
  if (is_last) return total() * std::max(part, 0.015);
  const double even = total() * (evaluation_share_ - part) / kFewestEvaluations;
  return std::max(even, std::min(total() * std::max(part, 0.005), kUsefulEvaluationSeconds));
}

double Budget::training_end() const {
  if (points_ > 0) return total();
  return total() -
         std::min(longest_evaluation(true),
                  kLastEvaluationGrowth * state_.last_evaluation_work * spent_each_second());
}

double Budget::progress(double part) const {
  if (is_timed()) return std::min(1.0, spent() / training_end());
  return (state_.generation + part) / settings_.generations;
}

std::optional<double> Budget::selfplay_seconds() const {
  if (!is_timed()) return std::nullopt;
  const double end = points_ > 0 ? total() * (points_evaluated_ + 1) / points_ : training_end();
  const double longest = std::min(end - spent(), total() / kFewestGenerations);
  return selfplay_share_ * longest / spent_each_second();
}

std::optional<double> Budget::evaluation_seconds() const {
  if (!is_timed() || points_ > 0) return std::nullopt;
  return longest_evaluation(is_spent()) / spent_each_second();
}

void Budget::end_training(double selfplay_seconds, double learning_seconds,
                          std::int64_t simulations) {
  if (is_timed()) {
    const double taken = selfplay_seconds + learning_seconds;
    state_.training_work += taken;
    selfplay_share_ = std::clamp(selfplay_seconds / taken, 0.05, 0.95);
    if (spent() + taken * spent_each_second() / 3 >= training_end())
      finished_minutes_ = settings_.limit().second;
  } else {
    // Learning takes about as long as self-play.
    state_.training_work += 2 * static_cast<double>(simulations);
  }
  points_reached_ = count_points_reached();
  cpu_seconds_after_training_ = cpu_seconds();
}

bool Budget::is_evaluation_due() const {
  if (points_ > 0) return points_reached_ > points_evaluated_;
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
  if (points_ == 0) return;
  points_evaluated_ = points_reached_;
  state_.unbudgeted_seconds += evaluation_seconds;
  state_.unbudgeted_cpu_seconds += cpu_seconds() - cpu_seconds_after_training_;
}

}  // namespace orbital
