#pragma once

#include <memory>

#include "core/solver.hpp"
#include "search/solver/limits.hpp"

namespace orbital {

bool fits_table_solver(const Game& game);

/// The solver of Neutron and Bobail. Throws an InputError if the game's table is missing or faulty.
std::unique_ptr<Solver> make_table_solver(const Game& game, const SolverLimits& limits);

}  // namespace orbital
