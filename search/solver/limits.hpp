#pragma once

#include <atomic>
#include <cstdint>
#include <optional>

#include "core/support/call.hpp"
#include "core/support/stopwatch.hpp"

namespace orbital {

/// The time for a question to a solver that is given no limit. Only Connect Four's then has none.
inline constexpr double kDefaultSolverSeconds = 120;

struct SolverLimits {
  /// The room for a transposition table or a graph. A mapped table does not count against it.
  std::size_t memory_bytes = 0;
  /// These two limit each question. A limit on positions reads no clock, so answers can be
  /// repeated.
  std::optional<double> seconds{};
  std::optional<std::int64_t> positions{};
  int threads = 1;

  bool is_unlimited() const { return !seconds && !positions; }
};

/// What is left of the limits, for one question. Threads share it.
class Allowance {
 public:
  explicit Allowance(const SolverLimits& limits) : limits_(limits) {}

  void spend(std::int64_t positions) { spent_ += positions; }
  std::int64_t spent() const { return spent_; }
  bool is_out_of_time() const {
    throw_if_cancelled();
    return clock_.has_passed(limits_.seconds);
  }
  bool is_spent() const {
    return is_out_of_time() || (limits_.positions && spent_ >= *limits_.positions);
  }

 private:
  SolverLimits limits_;
  Stopwatch clock_;
  std::atomic<std::int64_t> spent_ = 0;
};

}  // namespace orbital
