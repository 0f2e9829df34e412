#pragma once

#include <optional>
#include <vector>

#include "core/state.hpp"
#include "core/support/log.hpp"
#include "core/support/random.hpp"

namespace orbital {

struct StepOutcome {
  Action action = 0;
  /// 1, 0 or -1 for the side that makes the step.
  int outcome = 0;
  /// From a table, for a win or a loss: 0 if the step ends the game, and otherwise larger the
  /// longer it lasts under best play, by about one for each turn.
  std::optional<int> distance{};
};

/// Exact values under unlimited play, in which an endless game is a draw. They depend on the
/// position alone: not on its history, nor on what was solved before. One object serves one thread.
class Solver {
 public:
  virtual ~Solver() = default;

  /// For each legal step, in their order. A finished state has none.
  virtual std::vector<StepOutcome> outcomes(const State& state) = 0;
  /// 1, 0 or -1 for the side to move. A finished state has its result, whatever ended it.
  virtual int value(const State& state) = 0;
  /// A step that keeps the value of a state that is not finished, and makes progress if that is a
  /// win. `random` alone decides among equals.
  virtual Action best_step(const State& state, Random& random) = 0;
  /// Whether the answers for this state usually take well under a second.
  virtual bool is_quick(const State& /*state*/) const { return true; }
};

/// Tells the user, once, if a position may keep them waiting.
inline void warn_if_slow(const Solver& solver, const State& state) {
  if (!solver.is_quick(state))
    warn("the solver has no opening book: an early position can take minutes");
}

}  // namespace orbital
