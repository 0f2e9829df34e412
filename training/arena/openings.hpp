#pragma once

#include "core/support/json.hpp"
#include "training/data/opening.hpp"

namespace orbital {

enum class OpeningKind { Doubt, Random, File };

/// "doubt", "random" or "file".
std::string name_of(OpeningKind kind);

/// Where a match's openings come from.
struct OpeningSource {
  OpeningKind kind = OpeningKind::Doubt;
  std::vector<Opening> book{};
};

/// `doubt`, `random`, or the name of a file, which is read.
OpeningSource opening_source(const std::string& text, const Game& game);

/// `count` different openings, of the fewest random turns from `start` that give so many. None has
/// a result that a short search proves. A game that has too few gives as many as it has.
std::vector<Opening> random_openings(const State& start, int count, std::uint64_t seed);

}  // namespace orbital
