#pragma once

#include <chrono>
#include <ctime>
#include <optional>

namespace orbital {

class Stopwatch {
 public:
  double seconds() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }

  /// Returns false if there is no limit.
  bool has_passed(std::optional<double> limit) const { return limit && seconds() >= *limit; }

  /// Returns the seconds so far, and starts again.
  double lap() {
    const double passed = seconds();
    *this = {};
    return passed;
  }

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point start_ = Clock::now();
};

/// The time covers all threads of this process.
inline double process_cpu_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

}  // namespace orbital
