#include "search/solver/rounds.hpp"

namespace orbital {

std::vector<StepOutcome> settled_steps(const std::vector<StepBounds>& steps) {
  std::vector<StepOutcome> settled;
  for (const StepBounds& step : steps) {
    if (step.lower == step.upper) settled.push_back({step.action, step.lower});
  }
  return settled;
}

std::optional<StepBounds> best_of(const std::vector<StepBounds>& steps) {
  const StepBounds best = *std::ranges::max_element(steps, {}, &StepBounds::lower);
  if (std::ranges::max(steps, {}, &StepBounds::upper).upper > best.lower) return std::nullopt;
  return best;
}

std::vector<StepBounds> settle_in_rounds(std::span<const Action> actions, Wanted wanted,
                                         const Allowance& allowance, const ProveStep& prove) {
  constexpr std::int64_t kMostPositions = std::int64_t{1} << 50;
  std::vector<StepBounds> steps;
  for (const Action action : actions) steps.push_back({action});
  int best = -1;
  const auto is_open = [&](const StepBounds& step) {
    return step.upper > (wanted == Wanted::BestStep ? best : step.lower);
  };
  // The first round looks at no more than the steps themselves, and needs no allowance.
  for (std::int64_t positions = 0; std::ranges::any_of(steps, is_open);
       positions = std::clamp<std::int64_t>(8 * positions, 2048, kMostPositions)) {
    for (StepBounds& step : steps) {
      while (is_open(step)) {
        if (positions > 0 && allowance.is_spent()) return steps;
        // One question settles a step that loses, and most do.
        const int goal = std::max(step.lower, wanted == Wanted::BestStep ? best : -1) + 1;
        const std::optional<bool> reaches = prove(step.action, goal, positions);
        if (!reaches) break;
        (*reaches ? step.lower : step.upper) = *reaches ? goal : goal - 1;
        best = std::max(best, step.lower);
      }
    }
  }
  return steps;
}

}  // namespace orbital
