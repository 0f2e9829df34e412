#pragma once

#include <cstddef>
#include <memory>

#include "core/solver.hpp"

namespace orbital {

/// True also if the solver's table has yet to be built.
bool has_solver(const Game& game);

/// `memory_bytes` bounds a transposition table; a mapped table does not count against it. Throws an
/// InputError if the game has no solver, or if its table is missing or faulty.
std::unique_ptr<Solver> make_solver(const Game& game, std::size_t memory_bytes);

/// Throws the InputError that says so, unless the game has a solver.
void expect_solver(const Game& game);

}  // namespace orbital
