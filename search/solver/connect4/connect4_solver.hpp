#pragma once

#include <memory>

#include "core/solver.hpp"
#include "search/solver/limits.hpp"

namespace orbital {

bool fits_connect4_solver(const Game& game);

/// Alpha-beta with a transposition table of at most `memory_bytes`, and no opening book.
std::unique_ptr<Solver> make_connect4_solver(const Game& game, const SolverLimits& limits);

}  // namespace orbital
