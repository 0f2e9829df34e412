#pragma once

#include <vector>

#include "core/records/position_request.hpp"
#include "training/arena/resolve.hpp"

namespace orbital {

/// Who plays a tournament, and from where.
struct Field {
  State start;
  /// With distinct names, in the order they were given.
  std::vector<PlayerSpec> players;
  /// How many of them the first argument stands for.
  int challengers = 1;
};

/// Two or more players, where a run with `checkpoints=N` stands for so many of them; or one run,
/// which stands for its checkpoints and its baselines.
Field enter_players(const std::vector<PlayerChoice>& choices, const PositionRequest& position,
                    const Compute& compute);

}  // namespace orbital
