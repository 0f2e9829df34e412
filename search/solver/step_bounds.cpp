#include "search/solver/step_bounds.hpp"

namespace orbital {

std::vector<StepBounds> unproven_steps(const State& state) {
  std::vector<StepBounds> steps;
  for (const Action action : state.legal_actions()) steps.push_back({action});
  return steps;
}

std::vector<StepOutcome> settled_steps(const std::vector<StepBounds>& steps) {
  std::vector<StepOutcome> settled;
  for (const StepBounds& step : steps) {
    if (step.lower == step.upper)
      settled.push_back({step.action, static_cast<double>(step.lower), step.distance});
  }
  return settled;
}

namespace {

/// The outcome that a step must be able to beat for more to be asked about it.
int outcome_to_beat(const StepBounds& step, const std::vector<StepBounds>& steps, Wanted wanted) {
  return wanted == Wanted::BestStep ? std::ranges::max(steps, {}, &StepBounds::lower).lower
                                    : step.lower;
}

}  // namespace

bool is_open(const StepBounds& step, const std::vector<StepBounds>& steps, Wanted wanted) {
  return step.upper > outcome_to_beat(step, steps, wanted);
}

int count_open(const std::vector<StepBounds>& steps, Wanted wanted) {
  return static_cast<int>(std::ranges::count_if(
      steps, [&](const StepBounds& step) { return is_open(step, steps, wanted); }));
}

void settle_in_round(std::vector<StepBounds>& steps, Wanted wanted, const Allowance& allowance,
                     const ProveStep& prove, std::int64_t positions) {
  for (StepBounds& step : steps) {
    while (is_open(step, steps, wanted)) {
      if (positions > 0 && allowance.is_spent()) return;
      // The lowest goal comes first, because it settles a step that loses, and most steps do.
      const int goal = outcome_to_beat(step, steps, wanted) + 1;
      const std::optional<bool> reaches = prove(step.action, goal, positions);
      if (!reaches) break;
      (*reaches ? step.lower : step.upper) = *reaches ? goal : goal - 1;
    }
  }
}

void settle_in_rounds(std::vector<StepBounds>& steps, Wanted wanted, const Allowance& allowance,
                      const ProveStep& prove) {
  constexpr std::int64_t kMostPositions = std::int64_t{1} << 50;
  for (std::int64_t positions = 0;
       count_open(steps, wanted) > 0 && (positions == 0 || !allowance.is_spent());
       positions = std::clamp<std::int64_t>(8 * positions, 2048, kMostPositions)) {
    settle_in_round(steps, wanted, allowance, prove, positions);
  }
}

std::vector<StepOutcome> BoundsSolver::outcomes(const State& state) {
  if (state.finished()) return {};
  std::vector<StepBounds> steps = unproven_steps(state);
  settle(state, steps, Wanted::EveryStep);
  return settled_steps(steps);
}

double BoundsSolver::value(const State& state) {
  if (state.finished()) return state.result()->value_for(state.to_move());
  return best_of(state, unproven_steps(state)).lower;
}

Action BoundsSolver::best_step(const State& state, Random& random) {
  std::vector<StepBounds> steps = unproven_steps(state);
  random.shuffle(steps);
  return best_of(state, std::move(steps)).action;
}

StepBounds BoundsSolver::best_of(const State& state, std::vector<StepBounds> steps) {
  settle(state, steps, Wanted::BestStep);
  if (count_open(steps, Wanted::BestStep) > 0) throw Unsolved(state);
  return *std::ranges::max_element(steps, {}, &StepBounds::lower);
}

}  // namespace orbital
