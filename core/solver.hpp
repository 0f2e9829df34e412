#pragma once

#include <optional>
#include <vector>

#include "core/state.hpp"
#include "core/support/input_error.hpp"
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

/// The value of a state that is not finished, as far as the settled ones among its steps give it.
inline std::optional<int> value_of(const State& state, const std::vector<StepOutcome>& settled) {
  int best = -1;
  for (const StepOutcome& step : settled) best = std::max(best, step.outcome);
  if (best < 1 && std::ssize(settled) < state.legal_actions().size()) return std::nullopt;
  return best;
}

/// Thrown by a solver that reaches its limits before it knows what it was asked.
class Unsolved : public InputError {
 public:
  explicit Unsolved(const State& state)
      : InputError("the solver cannot settle " + quote(state.text()) +
                   " within its time and memory\n"
                   "give perfect:ms= or --memory more, or take a player that searches") {}
};

/// Exact values under unlimited play, in which an endless game goes to the leader, or is a draw.
/// They depend on the position alone, unless the legal steps depend on earlier boards. One object
/// serves one thread.
class Solver {
 public:
  virtual ~Solver() = default;

  /// For each legal step that it settles within its limits, in their order.
  virtual std::vector<StepOutcome> outcomes(const State& state) = 0;
  /// 1, 0 or -1 for the side to move. A finished state has its result, whatever ended it. This and
  /// the next may throw `Unsolved`.
  virtual int value(const State& state) = 0;
  /// A step that keeps the value of a state that is not finished, and makes progress if that is a
  /// win. `random`, and the questions since `forget`, decide among equals.
  virtual Action best_step(const State& state, Random& random) = 0;
  virtual void forget() {}
  /// Whether it knows that the answers for this state usually take well under a second.
  virtual bool is_quick(const State& /*state*/) const { return true; }
};

/// Tells the user, once, if a position may keep them waiting without a limit.
inline void warn_if_slow(const Solver& solver, const State& state) {
  if (!solver.is_quick(state) && !state.game().offers().solver.empty())
    warn("the solver has no opening book: an early position can take minutes");
}

}  // namespace orbital
