#pragma once

#include <memory>

#include "core/evaluator.hpp"

namespace orbital {

/// Even priors, and the result of one game of random steps.
std::unique_ptr<Evaluator> make_rollout_evaluator();

}  // namespace orbital
