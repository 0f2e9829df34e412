#pragma once

#include <memory>

#include "core/solver.hpp"
#include "search/solver/limits.hpp"

namespace orbital {

/// For any game whose legal steps depend on the position alone, even if it can go round in circles.
std::unique_ptr<Solver> make_graph_solver(const Game& game, const SolverLimits& limits);

}  // namespace orbital
