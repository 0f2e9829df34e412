#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>

#include "core/endgame_solver.hpp"

namespace orbital {

/// Learns what it costs to solve a position at each step number of a game, so that a node is solved
/// once its visits have taken about as long. Far from the end, failed attempts thus soon cease.
/// Threads share it, and a lost update does no harm.
class SolverSchedule {
 public:
  void forget() {
    for (std::atomic<float>& effort : efforts_) effort.store(0, std::memory_order_relaxed);
    earliest_solved_ = kSteps;
  }

  bool is_due(int step, std::int64_t positions) const {
    if (positions > kLargestProbe && step + kFurthestAdvance < earliest_solved_) return false;
    return step < kSteps && static_cast<float>(positions) >= effort(step);
  }

  void record(int step, const EndgameSolver::Attempt& attempt) {
    if (attempt.solution && step < earliest_solved_) earliest_solved_ = step;
    const auto spent = static_cast<float>(attempt.positions);
    const float usual = effort(step);
    float expected = attempt.solution ? usual + (spent - usual) / 8 : std::max(usual, spent / 2);
    efforts_[step].store(expected, std::memory_order_relaxed);
    for (int earlier = step - 1; earlier >= 0; --earlier) {
      expected *= kLeastGrowth;
      if (effort(earlier) >= expected) break;
      efforts_[earlier].store(expected, std::memory_order_relaxed);
    }
  }

 private:
  static constexpr int kSteps = 512;
  /// An attempt with more positions is made only near a step number at which one has succeeded.
  static constexpr std::int64_t kLargestProbe = 1000;
  static constexpr int kFurthestAdvance = 2;
  /// A position takes at least this many times the effort of one that is a step later.
  static constexpr float kLeastGrowth = 1.4F;

  float effort(int step) const { return efforts_[step].load(std::memory_order_relaxed); }

  std::array<std::atomic<float>, kSteps> efforts_{};
  std::atomic<int> earliest_solved_ = kSteps;
};

}  // namespace orbital
