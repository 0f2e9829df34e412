#pragma once

#include <span>
#include <vector>

#include "core/state.hpp"
#include "core/support/scramble.hpp"

namespace orbital {

/// Solvers walk these in place of a `State`, so that repetition and the turn limit play no part.
using BarePosition = std::vector<Game::Word>;

inline BarePosition bare_position(const State& state) {
  BarePosition position(state.game().position_words());
  state.game().parse(state.position_text(), position.data());
  return position;
}

/// Each word is mixed in full, so that changes in two of them cancel only by chance.
inline std::uint64_t position_key(std::span<const Game::Word> position) {
  std::uint64_t key = kGoldenRatio;
  for (const Game::Word word : position) key = scramble(key ^ word);
  return key;
}

}  // namespace orbital
