#pragma once

#include <chrono>
#include <ctime>
#include <optional>

namespace orbital {

/// The time since it was made.
class Stopwatch {
 public:
  double seconds() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }

  /// Whether `limit` seconds are over; never without a limit.
  bool has_passed(std::optional<double> limit) const { return limit && seconds() >= *limit; }

  /// The seconds so far; then it starts again.
  double lap() {
    const double passed = seconds();
    *this = {};
    return passed;
  }

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point start_ = Clock::now();
};

/// What all threads of this process have used of the CPUs so far.
inline double process_cpu_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

}  // namespace orbital
