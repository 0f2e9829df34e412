#pragma once

#include "training/data/opening.hpp"

namespace orbital {

/// `count` different openings, of the fewest random turns from `start` that give so many. None has
/// a result that a short search proves. A game that has too few gives as many as it has.
std::vector<Opening> random_openings(const State& start, int count, std::uint64_t seed);

/// One opening for each line of `file`. A finished game, such as a record, gives its first turns.
std::vector<Opening> read_openings(const std::string& file, const Game& game);

}  // namespace orbital
