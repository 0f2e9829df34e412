#include "search/solver/neutron/table_solver.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "core/support/input_error.hpp"
#include "core/support/text.hpp"
#include "search/solver/bare_position.hpp"
#include "search/solver/neutron/table_reader.hpp"

namespace orbital {
namespace {

/// Larger is better: sooner wins, and later losses.
std::pair<int, int> merit(const StepOutcome& step) {
  return {step.outcome, -step.outcome * step.distance.value_or(0)};
}

/// Looks ahead to the start of the next turn, which is what the table holds.
class TableSolver final : public Solver {
 public:
  explicit TableSolver(const Game& game)
      : game_(game), board_(game), table_(board_, table_path(game), table_advice(game)) {}

  std::vector<StepOutcome> outcomes(const State& state) override {
    if (state.finished()) return {};
    return outcomes_at(bare_position(state), state.to_move());
  }

  int value(const State& state) override {
    if (state.finished()) return state.result()->value_for(state.to_move());
    const PositionText text = state.position_text();
    if (text.phase == "neutron") return value_of_depth(depth(text));
    return std::ranges::max(outcomes(state), {}, merit).outcome;
  }

  Action best_step(const State& state, Random& random) override {
    std::vector<StepOutcome> steps = outcomes(state);
    random.shuffle(steps);
    return std::ranges::max_element(steps, {}, merit)->action;
  }

 private:
  static int value_of_depth(int depth) {
    if (depth == 0) return 0;
    return depth % 2 == 1 ? 1 : -1;
  }

  int depth(const PositionText& text) const {
    const Bitboard white = text.cells_of('w');
    const Bitboard black = text.cells_of('b');
    const Bitboard neutron = text.cells_of('n');
    if (text.side == Side::White) return table_.depth({white, black, neutron});
    return table_.depth({board_.flipped(black), board_.flipped(white), board_.flipped(neutron)});
  }

  std::vector<StepOutcome> outcomes_at(const BarePosition& position, Side mover) const {
    ActionList legal;
    game_.legal_actions(position.data(), legal);
    std::vector<StepOutcome> steps;
    BarePosition next(position.size());
    for (const Action action : legal) {
      const Game::Status status = game_.play(position.data(), action, next.data());
      StepOutcome step{action};
      int distance = 0;
      if (status.result) {
        step.outcome = status.result->value_for(mover);
      } else if (status.mover == mover) {
        const StepOutcome pawn_step = std::ranges::max(outcomes_at(next, mover), {}, merit);
        step.outcome = pawn_step.outcome;
        distance = pawn_step.distance.value_or(0) + 1;
      } else {
        distance = depth(game_.format(next.data()));
        step.outcome = -value_of_depth(distance);
      }
      if (step.outcome != 0) step.distance = distance;
      steps.push_back(step);
    }
    return steps;
  }

  const Game& game_;
  NeutronBoard board_;
  TableReader table_;
};

}  // namespace

std::unique_ptr<Solver> make_table_solver(const Game& game) {
  if (!find_table(game)) {
    throw InputError(fmt::format("the solver of {} needs its table, '{}'\n{}", game.name(),
                                 printable(table_path(game).string()), table_advice(game)));
  }
  return std::make_unique<TableSolver>(game);
}

}  // namespace orbital
