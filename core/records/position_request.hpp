#pragma once

#include <optional>
#include <string>

#include "core/state.hpp"

namespace orbital {

/// A user gives a position as a start or a recorded game, followed by further steps.
struct PositionRequest {
  std::optional<std::string> game_name{};
  std::optional<std::string> position{};
  std::optional<std::string> moves{};
  /// Names a file, whose first game is used.
  std::optional<std::string> record{};

  bool is_given() const { return position || moves || record; }

  /// Returns the game that was named, or else `fallback`, which may be null.
  const Game* game_or(const Game* fallback) const;
  /// Both functions throw an InputError if no game is known.
  State state(const Game* fallback = nullptr) const;
  State unfinished_state(const Game* fallback) const;
};

}  // namespace orbital
