#pragma once

#include <memory>

#include "search/solver/solver.hpp"

namespace orbital {

/// The solver of Neutron and Bobail. Throws an InputError if the game's table is missing or faulty.
std::unique_ptr<Solver> make_table_solver(const Game& game);

}  // namespace orbital
