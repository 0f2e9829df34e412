#pragma once

#include <memory>

#include "core/evaluator.hpp"

namespace orbital {

/// Gives uniform priors, and the result of one random playout.
std::unique_ptr<Evaluator> make_rollout_evaluator();

}  // namespace orbital
