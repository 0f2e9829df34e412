#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "core/solver.hpp"
#include "search/solver/solver.hpp"

namespace orbital {

/// For games with no rule on repetition, earlier boards or the number of turns.
std::unique_ptr<Solver> make_forward_solver(const SolverLimits& limits);
/// For games with a rule on repetition or a turn limit, but none on earlier boards.
std::unique_ptr<Solver> make_graph_solver(const SolverLimits& limits);
/// For games whose legal steps depend on earlier boards, as under superko.
std::unique_ptr<Solver> make_history_solver(const SolverLimits& limits);

/// For games of chance.
std::unique_ptr<Solver> make_expectation_solver(const SolverLimits& limits);

bool fits_connect4_solver(const Game& game);
/// Alpha-beta with a transposition table of at most `memory_bytes`, and no opening book.
std::unique_ptr<Solver> make_connect4_solver(const Game& game, const SolverLimits& limits);

bool fits_table_solver(const Game& game);
/// For Neutron and Bobail. Throws an InputError if the game's table is missing or faulty.
std::unique_ptr<Solver> make_table_solver(const Game& game, const SolverLimits& limits);

/// What sets the tables of Neutron and Bobail apart. The costs are those of the default options.
struct TableVariant {
  bool neutron_moves_one_cell;
  int cpu_minutes;
  double file_gigabytes;
  /// Sweeps get cheaper, so that 1 - exp(-sweeps / sweep_scale) of their time has passed.
  double sweep_scale;
};

struct SpecialSolver {
  std::string_view key;  ///< A game asks for the solver by this, in `GameOffers::solver`.
  /// Whether the solver can handle the game's board and its history rules.
  bool (*fits)(const Game&);
  std::unique_ptr<Solver> (*make)(const Game&, const SolverLimits&);
  std::optional<TableVariant> table{};
};

/// It is null if the game asks for none. Throws an InputError if the one that the game asks for
/// does not exist or does not fit, since its values would be those of another game.
const SpecialSolver* special_solver_of(const Game& game);

}  // namespace orbital
