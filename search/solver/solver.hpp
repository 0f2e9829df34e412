#pragma once

#include <memory>

#include "core/solver.hpp"
#include "search/solver/limits.hpp"

namespace orbital {

/// It is true even if the solver's table has yet to be built.
bool has_special_solver(const Game& game);

/// The game's special solver, or else the general one. Throws an InputError if a table is missing
/// or faulty, or if the game names a special solver that does not know it.
std::unique_ptr<Solver> make_solver(const Game& game, const SolverLimits& limits);

/// A solver that knows only the game contract.
std::unique_ptr<Solver> make_general_solver(const Game& game, SolverLimits limits);

}  // namespace orbital
