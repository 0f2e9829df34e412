#pragma once

#include <string>
#include <vector>

#include "core/state.hpp"

namespace orbital {

/// Where a game starts. It is far smaller than a `State`, which has room for a whole game.
struct Opening {
  std::string position;
  std::vector<Action> actions;

  static Opening of(State state);
  State state(const Game& game) const;
};

/// `count` different openings, of the fewest random turns from `start` that give so many. None has
/// a result that a short search proves. A game that has too few gives as many as it has.
std::vector<Opening> random_openings(const State& start, int count, std::uint64_t seed);

/// One opening for each line of `file`. A finished game, such as a record, gives its first turns.
std::vector<Opening> read_openings(const std::string& file, const Game& game);

}  // namespace orbital
