#pragma once

#include "core/records/position_request.hpp"
#include "core/support/json.hpp"
#include "training/arena/resolve.hpp"

namespace orbital {

struct OpeningsRequest {
  /// The default is `best`, or `mcts` in a game that has no model.
  std::optional<PlayerChoice> judge{};
  PositionRequest position{};
  int count = 100;
  std::optional<std::string> out{};
  Compute compute{};
};

struct OpeningsResult {
  const Game* game = nullptr;
  std::size_t count = 0;
  /// Each opening is one line, as in the file.
  std::string lines{};
  std::optional<std::string> file{};

  Json json() const {
    return {{"openings", count}, {"file", or_null(file)}, {"game", game->name()}};
  }
};

/// Finds distinct openings whose result is most in doubt.
OpeningsResult choose_openings(const OpeningsRequest& request);

}  // namespace orbital
