#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include "core/state.hpp"
#include "core/support/input_error.hpp"
#include "core/support/log.hpp"
#include "core/support/random.hpp"

namespace orbital {

struct StepOutcome {
  Action action = 0;
  /// The result for the side that makes the step: 1, 0 or -1, or with chance its expectation.
  double outcome = 0;
  /// Only a table gives this, for a win or a loss. The winner needs at most so many more turns, and
  /// it is 0 if the step ends the game.
  std::optional<int> distance{};
};

/// The value of a state that is not finished, as far as the settled ones among its steps give it.
inline std::optional<double> value_of(const State& state, const std::vector<StepOutcome>& settled) {
  double best = -1;
  double mean = 0;
  for (const StepOutcome& step : settled) {
    best = std::max(best, step.outcome);
    if (state.is_chance()) mean += state.probability(step.action) * step.outcome;
  }
  if ((best < 1 || state.is_chance()) && std::ssize(settled) < state.legal_actions().size())
    return std::nullopt;
  return state.is_chance() ? std::clamp(std::round(mean * 1e9) / 1e9, -1.0, 1.0) : best;
}

/// Thrown by a solver that reaches its limits before it knows what it was asked.
class Unsolved : public InputError {
 public:
  explicit Unsolved(const State& state)
      : InputError("the solver cannot settle " + quote(state.text()) +
                   " within its time and memory\n"
                   "give perfect:ms= or --memory more, or take a player that searches") {}
};

/// Exact values of the game as it is played: a state's history and its turns left count. A solver
/// never guesses, so it leaves out what it cannot prove. One object serves one thread.
class Solver {
 public:
  virtual ~Solver() = default;

  /// The outcome of each legal step that it settles within its limits, in the steps' order.
  virtual std::vector<StepOutcome> outcomes(const State& state) = 0;
  /// The value for the side to move. A finished state has its result, whatever ended it. It may
  /// throw `Unsolved`.
  virtual double value(const State& state) = 0;
  /// A step that keeps the value of a state that is not finished, and makes progress if that is a
  /// win. `random`, and the questions since `forget`, decide among equals. It may throw `Unsolved`.
  virtual Action best_step(const State& state, Random& random) = 0;
  /// Drops what earlier questions taught it, so that later choices do not depend on them.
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
