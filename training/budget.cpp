#include "training/budget.hpp"

#include <algorithm>
#include <utility>

namespace orbital {
namespace {

/// A short run is cut into at least this many generations.
constexpr double kFewestGenerations = 16;
/// And a long one rates at most this many checkpoints, so that the fit and the disk stay small.
constexpr double kMostRatings = 20;

}  // namespace

Budget::Budget(const Settings& settings, RunState& state, const Stopwatch& clock)
    : settings_(settings), state_(state), clock_(clock), earlier_seconds_(state.seconds) {
  if (state.work_is_seconds != is_timed()) {
    state.work_is_seconds = is_timed();
    state.training_work = state.rating_work = state.last_rating_work = 0;
  }
  if (is_timed()) last_rated_progress_ = progress(0);
}

void Budget::record_time() {
  state_.seconds = seconds();
  const double before = std::exchange(recorded_cpu_seconds_, process_cpu_seconds());
  if (state_.cpu_seconds) *state_.cpu_seconds += recorded_cpu_seconds_ - before;
}

bool Budget::is_spent() const {
  if (!is_timed()) return state_.generation >= settings_.generations;
  return state_.finished_minutes >= settings_.minutes || earlier_seconds_ >= total_seconds();
}

double Budget::longest_rating() const {
  return total_seconds() * std::max(settings_.rating_share / 4, 0.005);
}

double Budget::training_end() const {
  return total_seconds() - std::min(longest_rating(), 1.2 * state_.last_rating_work);
}

double Budget::progress(double part) const {
  if (is_timed()) return std::min(1.0, seconds() / training_end());
  return (state_.generation + part) / settings_.generations;
}

std::optional<double> Budget::selfplay_seconds() const {
  if (!is_timed()) return std::nullopt;
  const double longest = std::min(training_end() - seconds(), total_seconds() / kFewestGenerations);
  return selfplay_share_ * longest;
}

std::optional<double> Budget::rating_seconds() const {
  return is_timed() ? std::optional(longest_rating()) : std::nullopt;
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
  if (seconds() + taken / 3 >= training_end()) state_.finished_minutes = settings_.minutes;
}

bool Budget::is_rating_due() const {
  if (state_.rated.empty() || is_spent()) return true;
  const double last = is_timed() ? last_rated_progress_
                                 : static_cast<double>(state_.rated.back()) / settings_.generations;
  const double spacing = 1 / kMostRatings;
  if (progress(0) - last < spacing || progress(0) > 1 - spacing / 2) return false;
  const double rating = state_.rating_work + state_.last_rating_work;
  return rating <= settings_.rating_share * (state_.training_work + rating);
}

void Budget::end_rating(double rating_seconds, std::int64_t simulations) {
  state_.last_rating_work = is_timed() ? rating_seconds : static_cast<double>(simulations);
  state_.rating_work += state_.last_rating_work;
  last_rated_progress_ = progress(0);
}

}  // namespace orbital
