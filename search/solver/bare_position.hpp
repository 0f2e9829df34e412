#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "core/state.hpp"
#include "core/support/scramble.hpp"
#include "search/solver/bounds_table.hpp"

namespace orbital {

/// A position without its history, which is far cheaper to store and to walk than a `State`.
using BarePosition = std::vector<Game::Word>;

/// Each word is mixed in full, so that changes in two of them cancel only by chance.
inline BoundsTable::Key position_key(std::span<const Game::Word> position) {
  BoundsTable::Key key{kGoldenRatio};
  for (const Game::Word word : position) key = {scramble(key.bits ^ word), key.salt + key.bits};
  return key;
}

/// The positions that have begun two turns of a game. Only these can spoil a proof that never
/// returns to a position, because any other would have to come up twice more.
class RepeatedPositions {
 public:
  explicit RepeatedPositions(const State& state) {
    for (const auto words : state.repeated_positions())
      sorted_.emplace_back(words.begin(), words.end());
    std::ranges::sort(sorted_);
  }

  const std::vector<BarePosition>& all() const { return sorted_; }
  bool contains(std::span<const Game::Word> position) const {
    return std::binary_search(sorted_.begin(), sorted_.end(), position,
                              std::ranges::lexicographical_compare);
  }
  bool includes(const RepeatedPositions& others) const {
    return std::ranges::includes(sorted_, others.sorted_);
  }
  bool operator==(const RepeatedPositions&) const = default;

 private:
  std::vector<BarePosition> sorted_;
};

/// The turns until the turn limit, but at most `most`, which also stands for no limit.
inline int turns_left(const State& state, int most) { return std::min(state.turns_left(), most); }

}  // namespace orbital
