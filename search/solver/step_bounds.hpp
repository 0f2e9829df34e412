#pragma once

#include <functional>

#include "core/solver.hpp"
#include "search/solver/solver.hpp"

namespace orbital {

/// What is proven of a step's outcome.
struct StepBounds {
  Action action = 0;
  int lower = -1;
  int upper = 1;
  std::optional<int> distance{};  ///< As in `StepOutcome`.
};

enum class Wanted { EveryStep, BestStep };

std::vector<StepBounds> unproven_steps(const State& state);
std::vector<StepOutcome> settled_steps(const std::vector<StepBounds>& steps);

/// Whether more must be proven of `step`, which is one of `steps`.
bool is_open(const StepBounds& step, const std::vector<StepBounds>& steps, Wanted wanted);
int count_open(const std::vector<StepBounds>& steps, Wanted wanted);

/// Whether a step gets its maker at least `goal`, which is 0 or 1. It gives nothing if so many
/// positions do not show it.
using ProveStep = std::function<std::optional<bool>(Action, int goal, std::int64_t positions)>;

/// Gives each open step so many positions for each question. A round of 0 positions looks at no
/// more than the steps themselves, so it needs no allowance.
void settle_in_round(std::vector<StepBounds>& steps, Wanted wanted, const Allowance& allowance,
                     const ProveStep& prove, std::int64_t positions);

/// Gives the steps more positions in each round, so that a hard one keeps no easy one from being
/// settled. A transposition table makes up for starting again.
void settle_in_rounds(std::vector<StepBounds>& steps, Wanted wanted, const Allowance& allowance,
                      const ProveStep& prove);

/// A solver that answers every question by narrowing the bounds of the legal steps.
class BoundsSolver : public Solver {
 public:
  explicit BoundsSolver(const SolverLimits& limits) : limits_(limits) {}

  std::vector<StepOutcome> outcomes(const State& state) override;
  double value(const State& state) override;
  Action best_step(const State& state, Random& random) override;
  bool is_quick(const State& /*state*/) const override { return false; }

 protected:
  /// The state is not finished. For the best step it may reorder the steps, since the first of
  /// those with the best outcome is played.
  virtual void settle(const State& state, std::vector<StepBounds>& steps, Wanted wanted) = 0;

  SolverLimits limits_;

 private:
  StepBounds best_of(const State& state, std::vector<StepBounds> steps);
};

}  // namespace orbital
