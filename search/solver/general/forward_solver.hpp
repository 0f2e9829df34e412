#pragma once

#include <memory>

#include "core/solver.hpp"
#include "search/solver/limits.hpp"

namespace orbital {

/// For any game in which no position comes back.
std::unique_ptr<Solver> make_forward_solver(const SolverLimits& limits);

}  // namespace orbital
