#pragma once

#include "core/records/position_request.hpp"
#include "training/arena/resolve.hpp"

namespace orbital {

struct PlayRequest {
  PlayerChoice opponent = "best";
  PositionRequest position{};
  /// By default the person has the side that moves first.
  std::optional<Side> side{};
  /// The game's record is kept up to date in this file, after the records that are there already.
  std::optional<std::string> out{};
  Compute compute{};
};

/// Lets a person play on standard input and output, until the game or the input ends.
void play_in_terminal(const PlayRequest& request);

}  // namespace orbital
