#include "search/solver/solver.hpp"

#include "search/solver/connect4/connect4_solver.hpp"
#include "search/solver/general/forward_solver.hpp"
#include "search/solver/general/graph_solver.hpp"
#include "search/solver/table.hpp"
#include "search/solver/neutron/table_solver.hpp"

namespace orbital {

bool has_special_solver(const Game& game) { return !game.offers().solver.empty(); }

std::unique_ptr<Solver> make_solver(const Game& game, const SolverLimits& limits) {
  if (!has_special_solver(game)) return make_general_solver(game, limits);
  return uses_table(game) ? make_table_solver(game) : make_connect4_solver(game, limits);
}

std::unique_ptr<Solver> make_general_solver(const Game& game, SolverLimits limits) {
  if (!limits.seconds && !limits.positions) limits.seconds = kUsualSolverSeconds;
  // A game that can go round in circles needs one of these rules to end.
  const HistoryRules& rules = game.history_rules();
  const bool has_circles = rules.repetition != Repetition::Ignored || rules.max_turns > 0;
  return has_circles && !game.reads_earlier_boards() ? make_graph_solver(game, limits)
                                                     : make_forward_solver(limits);
}

}  // namespace orbital
