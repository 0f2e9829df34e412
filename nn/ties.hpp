#pragma once

#include <cstdint>
#include <vector>

#include "nn/model.hpp"

namespace orbital {

/// Gives, for each parameter of a symmetric network's layers, the first of those that the game's
/// symmetries make equal to it. A learner gives them all the sum of their gradients. The list is
/// empty for other networks.
std::vector<std::int32_t> tied_parameters(const Model& model);

}  // namespace orbital
