#pragma once

#include <memory>

#include "core/solver.hpp"
#include "search/solver/limits.hpp"

namespace orbital {

/// For a question to a general solver that is given no limit. Special solvers then have none.
inline constexpr double kDefaultSolverSeconds = 120;

/// True also if the solver's table has yet to be built.
bool has_special_solver(const Game& game);

/// The game's special solver, or else the general one. Throws an InputError if a table is missing
/// or faulty.
std::unique_ptr<Solver> make_solver(const Game& game, const SolverLimits& limits);

/// One that knows only the game contract.
std::unique_ptr<Solver> make_general_solver(const Game& game, SolverLimits limits);

}  // namespace orbital
