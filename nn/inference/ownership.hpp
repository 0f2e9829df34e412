#pragma once

#include <functional>
#include <vector>

#include "core/state.hpp"
#include "nn/model.hpp"

namespace orbital {

/// Gives each cell's expected owner at the end of the game, from -1 for the opponent to 1 for the
/// side to move. Cell 0 is at the bottom left. One object serves one thread.
using Ownership = std::function<std::vector<float>(const State&)>;

/// Reads a network's first cell target, averaged over the game's symmetries. The function is empty
/// unless the game offers ownership, and the network has learned it.
Ownership network_ownership(const Model& model);

}  // namespace orbital
