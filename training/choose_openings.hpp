#pragma once

#include "core/records/position_request.hpp"
#include "core/support/json.hpp"
#include "training/arena/resolve.hpp"

namespace orbital {

struct OpeningsRequest {
  /// By default `best`, or `mcts` in a game that has no model.
  std::optional<PlayerChoice> judge{};
  PositionRequest position{};
  int count = 100;
  std::optional<std::string> out{};
  Compute compute{};
};

struct OpeningsResult {
  const Game* game = nullptr;
  std::size_t count = 0;
  /// A line for each opening, as the file has them.
  std::string lines{};
  std::optional<std::string> file{};

  Json json() const {
    return {{"openings", count}, {"file", or_null(file)}, {"game", game->name()}};
  }
};

/// The job of `orbital openings`: different openings whose result is most in doubt.
OpeningsResult choose_openings(const OpeningsRequest& request);

}  // namespace orbital
