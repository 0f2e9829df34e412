#pragma once

#include <optional>
#include <string>

#include "core/state.hpp"

namespace orbital {

/// A position as a user gives it: a start or a recorded game, and then further steps.
struct PositionRequest {
  std::optional<std::string> game_name{};
  std::optional<std::string> position{};
  std::optional<std::string> moves{};
  /// A file, whose first game is meant.
  std::optional<std::string> record{};

  bool is_given() const { return position || moves || record; }

  /// The game that was named, else `fallback`, which may be null.
  const Game* game_or(const Game* fallback) const;
  /// These throw an InputError if there is no game.
  State state(const Game* fallback = nullptr) const;
  State unfinished_state(const Game* fallback) const;
};

}  // namespace orbital
