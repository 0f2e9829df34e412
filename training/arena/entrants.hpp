#pragma once

#include <vector>

#include "core/records/position_request.hpp"
#include "training/arena/resolve.hpp"

namespace orbital {

/// Says who plays a tournament, and from which position.
struct Lineup {
  State start;
  /// The players have distinct names, and keep the order in which they were given.
  std::vector<PlayerSpec> players;
  /// The first argument stands for this many of the players.
  int challengers = 1;
};

/// Takes two or more players, where a run with `checkpoints=N` stands for N of them. A run that is
/// entered alone stands for its checkpoints and its baselines.
Lineup enter_players(const std::vector<PlayerChoice>& choices, const PositionRequest& position,
                     const Compute& compute);

}  // namespace orbital
