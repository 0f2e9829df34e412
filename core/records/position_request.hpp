#pragma once

#include <optional>
#include <string>

#include "core/records/record.hpp"
#include "core/support/text.hpp"

namespace orbital {

/// A user gives a position as a start or a recorded game, followed by further steps.
struct PositionRequest {
  std::optional<std::string> game_name{};
  std::optional<std::string> position{};
  std::optional<std::string> moves{};
  /// Names a file, and which of its games is used, counted from 1.
  std::optional<std::string> record{};
  std::optional<std::int64_t> number{};

  static constexpr IntegerRange kNumbers{1, 1'000'000'000};

  bool is_given() const { return position || moves || record; }

  /// Returns the game that was named, or else `fallback`, which may be null.
  const Game* game_or(const Game* fallback) const;
  /// These throw an InputError if no game is known. The record has all that the file said.
  GameRecord game_record(const Game* fallback) const;
  State state(const Game* fallback = nullptr) const;
  State unfinished_state(const Game* fallback) const;
};

}  // namespace orbital
