#pragma once

#include <functional>

#include "core/solver.hpp"
#include "search/solver/limits.hpp"

namespace orbital {

/// What is proven of a step's outcome.
struct StepBounds {
  Action action = 0;
  int lower = -1;
  int upper = 1;
};

enum class Wanted { EveryStep, BestStep };

std::vector<StepOutcome> settled_steps(const std::vector<StepBounds>& steps);

/// The first step that is proven to be as good as any other, if there is one.
std::optional<StepBounds> best_of(const std::vector<StepBounds>& steps);

/// Whether a step gets its maker at least `goal`, which is 0 or 1. Nothing if so many positions
/// do not show it.
using ProveStep = std::function<std::optional<bool>(Action, int goal, std::int64_t positions)>;

/// Takes the steps in turn, with more positions in each round, so that a hard one keeps no easy one
/// from being settled. A transposition table makes up for starting again.
std::vector<StepBounds> settle_in_rounds(std::span<const Action> actions, Wanted wanted,
                                         const Allowance& allowance, const ProveStep& prove);

}  // namespace orbital
