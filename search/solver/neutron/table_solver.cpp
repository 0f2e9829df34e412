#include <algorithm>

#include <fmt/format.h>

#include "core/support/input_error.hpp"
#include "core/support/text.hpp"
#include "search/solver/kinds.hpp"
#include "search/solver/neutron/table_search.hpp"
#include "search/solver/step_bounds.hpp"

namespace orbital {
namespace {

/// A player that is given no limit searches at most so many positions, which takes seconds.
constexpr std::int64_t kPositionsToChoose = 2'000'000;

class TableSolver final : public BoundsSolver {
 public:
  TableSolver(const Game& game, const SolverLimits& limits)
      : BoundsSolver(limits), board_(game), table_(board_, table_path(game), table_advice(game)) {}

  /// It never gives up, because the table leaves a step open only between a draw and one other
  /// outcome. The step with the best bounds is then as good as any that is proven.
  Action best_step(const State& state, Random& random) override {
    std::vector<StepBounds> steps = unproven_steps(state);
    random.shuffle(steps);
    SolverLimits limits = limits_;
    if (limits.is_unlimited()) limits.positions = kPositionsToChoose;
    settle_within(limits, state, steps, Wanted::BestStep);
    const auto bounds = [](const StepBounds& step) { return std::pair(step.lower, step.upper); };
    return std::ranges::max_element(steps, {}, bounds)->action;
  }

  bool is_quick(const State& /*state*/) const override { return true; }

 private:
  void settle(const State& state, std::vector<StepBounds>& steps, Wanted wanted) override {
    SolverLimits limits = limits_;
    if (limits.is_unlimited()) limits.seconds = kDefaultSolverSeconds;
    settle_within(limits, state, steps, wanted);
  }

  void settle_within(const SolverLimits& limits, const State& state, std::vector<StepBounds>& steps,
                     Wanted wanted) const {
    Allowance allowance(limits);
    TableSearch search(table_, state, allowance);
    for (StepBounds& step : steps) {
      const int outcome = search.step(step.action).outcome;
      step.lower = std::min(outcome, 0);
      step.upper = std::max(outcome, 0);
    }
    if (wanted == Wanted::BestStep) {
      std::ranges::stable_sort(steps, std::greater(), [&](const StepBounds& step) {
        return search.step(step.action).merit();
      });
    }
    const auto prove = [&](Action action, int goal, std::int64_t positions) -> std::optional<bool> {
      try {
        const std::optional<int> depth = search.surviving_depth(action, positions);
        std::ranges::find(steps, action, &StepBounds::action)->distance = depth;
        // The goal is 1 where the table has a win, and 0 where it has a loss.
        return depth.has_value() == (goal > 0);
      } catch (const TableSearch::Stopped&) {
        return std::nullopt;
      }
    };
    settle_in_rounds(steps, wanted, allowance, prove);
  }

  NeutronBoard board_;
  TableReader table_;
};

}  // namespace

bool fits_table_solver(const Game& game) {
  return std::max(game.layout().rows, game.layout().columns) <= NeutronBoard::kMaxSide &&
         game.history_rules().repetition != Repetition::Forbidden && !game.reads_earlier_boards();
}

std::unique_ptr<Solver> make_table_solver(const Game& game, const SolverLimits& limits) {
  if (!find_table(game)) {
    throw InputError(fmt::format("the solver of {} needs its table, '{}'\n{}", game.name(),
                                 printable(table_path(game).string()), table_advice(game)));
  }
  return std::make_unique<TableSolver>(game, limits);
}

}  // namespace orbital
