#pragma once

#include <cstdint>
#include <cstring>
#include <limits>
#include <optional>

#include "core/basics.hpp"

namespace orbital {

class State;

/// Tells a game's `encode` how its position came about. A position from text has no earlier ones.
class History {
 public:
  // NOLINTNEXTLINE(google-explicit-constructor): a number of turns is the shortest history
  History(int turns_left = std::numeric_limits<int>::max()) : turns_left_(turns_left) {}
  explicit History(const State& state);

  /// It is the largest `int` in a game without a turn limit.
  int turns_left() const { return turns_left_; }
  /// Counts the turns that have begun with this position, the present one included. It is 0 in the
  /// middle of a turn. Only a game whose `history_rules` heed repetition counts them.
  int occurrences() const;
  /// Counts the turns so far that have begun with the position after this step.
  int occurrences_after(Action action) const;

  /// Gives the position of so many steps ago.
  template <class Position>
  std::optional<Position> earlier(int steps) const {
    const std::uint64_t* words = earlier_words(steps);
    if (words == nullptr) return std::nullopt;
    Position position;
    std::memcpy(static_cast<void*>(&position), words, sizeof position);
    return position;
  }

 private:
  const std::uint64_t* earlier_words(int steps) const;

  int turns_left_;
  const State* state_ = nullptr;
};

}  // namespace orbital
