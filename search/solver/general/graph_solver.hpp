#pragma once

#include <memory>

#include "core/solver.hpp"
#include "search/solver/limits.hpp"

namespace orbital {

/// The solver of games with a rule on repetition or a turn limit, but none on earlier boards.
std::unique_ptr<Solver> make_graph_solver(const SolverLimits& limits);

}  // namespace orbital
