#include "search/solver/solver.hpp"

#include "search/solver/general/forward_solver.hpp"
#include "search/solver/general/graph_solver.hpp"
#include "search/solver/general/history_search.hpp"
#include "search/solver/special_solvers.hpp"

namespace orbital {

bool has_special_solver(const Game& game) { return special_solver_of(game) != nullptr; }

std::unique_ptr<Solver> make_solver(const Game& game, const SolverLimits& limits) {
  const SpecialSolver* special = special_solver_of(game);
  return special != nullptr ? special->make(game, limits) : make_general_solver(game, limits);
}

std::unique_ptr<Solver> make_general_solver(const Game& game, SolverLimits limits) {
  if (limits.is_unlimited()) limits.seconds = kDefaultSolverSeconds;
  if (game.reads_earlier_boards()) return make_history_solver(limits);
  const HistoryRules& rules = game.history_rules();
  const bool history_counts = rules.repetition != Repetition::Ignored || rules.max_turns > 0;
  return history_counts ? make_graph_solver(limits) : make_forward_solver(limits);
}

}  // namespace orbital
