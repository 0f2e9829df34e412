#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

#include "core/state.hpp"

namespace orbital {

/// Gives a search exact values near the end of a game. One object serves one thread.
class EndgameSolver {
 public:
  /// The outcome and the margin are the mover's, with best play by both sides.
  struct Solution {
    Action best = 0;
    int outcome = 0;
    float margin = 0;  ///< It is in the units of `State::margin_share`.
  };
  struct Attempt {
    std::optional<Solution> solution;
    std::int64_t positions = 0;
  };

  virtual ~EndgameSolver() = default;

  /// Gives up after about `most_positions`, or once `should_stop` returns true. The state must not
  /// be finished.
  virtual Attempt solve(const State& state, std::int64_t most_positions,
                        const std::function<bool()>& should_stop) = 0;
  /// Drops what it has learned, so that later answers do not depend on earlier ones.
  virtual void forget() = 0;
};

/// Makes a solver whose table takes at most so many bytes.
using EndgameSolverFactory = std::function<std::unique_ptr<EndgameSolver>(std::size_t bytes)>;

}  // namespace orbital
