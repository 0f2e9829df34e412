#pragma once

#include <algorithm>
#include <optional>

#include "tools/protocols/engine_player.hpp"

namespace orbital {

/// One side's clock has main time, and then periods of Canadian overtime.
class GtpClock {
 public:
  /// A period without stones means that there is no limit.
  void set_rules(double main_seconds, double period_seconds, double period_stones) {
    const bool has_limit = period_seconds == 0 || period_stones > 0;
    main_seconds_ = has_limit ? std::optional(main_seconds) : std::nullopt;
    period_seconds_ = has_limit ? period_seconds : 0;
    period_stones_ = period_stones;
    new_game();
  }

  void new_game() {
    seconds_left_ = main_seconds_;
    stones_left_ = 0;
  }

  /// With 0 stones, the time is main time.
  void set_left(double seconds, double stones) {
    seconds_left_ = seconds;
    stones_left_ = stones;
  }

  /// Keeps the time for a controller that does not report it.
  void spend(double seconds) {
    if (!seconds_left_) return;
    seconds_left_ = std::max(0.0, *seconds_left_ - seconds);
    if (stones_left_ <= 0) return;
    if (--stones_left_ == 0) set_left(period_seconds_, period_stones_);
  }

  /// Plans to use only half of a period, which leaves room for delays.
  std::optional<double> seconds_for_a_step() const {
    if (!seconds_left_) return std::nullopt;
    if (stones_left_ > 0) return *seconds_left_ / (2 * stones_left_);
    return *seconds_left_ / kStepsToPlanFor + period_seconds_ / (2 * std::max(1.0, period_stones_));
  }

 private:
  std::optional<double> main_seconds_;
  double period_seconds_ = 0;
  double period_stones_ = 0;
  std::optional<double> seconds_left_;
  double stones_left_ = 0;
};

}  // namespace orbital
