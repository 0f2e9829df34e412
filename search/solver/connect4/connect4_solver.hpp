#pragma once

#include <cstddef>
#include <memory>

#include "search/solver/limits.hpp"
#include "search/solver/solver.hpp"

namespace orbital {

/// Alpha-beta with a transposition table of at most `memory_bytes`, and no opening book.
std::unique_ptr<Solver> make_connect4_solver(const Game& game, const SolverLimits& limits);

}  // namespace orbital
