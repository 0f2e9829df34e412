#pragma once

#include <optional>
#include <string>

#include "tools/common_options.hpp"

namespace orbital {

/// Any player that the command line can name. It is checked at once; only `best` waits for a game.
class NamedPlayer {
 public:
  explicit NamedPlayer(std::string text);

  /// The game that its model knows, or null.
  const Game* own_game() const { return spec_ && spec_->model ? spec_->model->game : nullptr; }
  PlayerSpec for_game(const Game& game, const ComputeOptions& compute) const;
  /// For commands that need weights. `game` may be null.
  PlayerSpec model(const Game* game, const ComputeOptions& compute) const;

 private:
  std::string text_;
  std::optional<PlayerSpec> spec_;
};

/// What `--help` says of players.
std::string players_help();

}  // namespace orbital
