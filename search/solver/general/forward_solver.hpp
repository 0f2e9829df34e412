#pragma once

#include <memory>

#include "core/solver.hpp"
#include "search/solver/limits.hpp"

namespace orbital {

/// The solver of games with no rule on repetition, earlier boards or the number of turns.
std::unique_ptr<Solver> make_forward_solver(const SolverLimits& limits);

}  // namespace orbital
