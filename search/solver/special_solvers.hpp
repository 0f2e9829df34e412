#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "core/solver.hpp"
#include "search/solver/limits.hpp"

namespace orbital {

/// What sets the tables of Neutron and Bobail apart. The costs are those of the default options.
struct TableVariant {
  bool neutron_moves_one_cell;
  int cpu_minutes;
  double file_gigabytes;
  /// Sweeps get cheaper, so that 1 - exp(-sweeps / sweep_scale) of their time has passed.
  double sweep_scale;
};

/// A solver that knows the rules of one game.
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
