#pragma once

#include "core/support/json.hpp"
#include "training/data/opening.hpp"

namespace orbital {

enum class OpeningKind { Doubt, Random, File };

/// Returns "doubt", "random" or "file".
std::string name_of(OpeningKind kind);

struct OpeningSource {
  OpeningKind kind = OpeningKind::Doubt;
  std::vector<Opening> book{};
};

/// `text` is `doubt`, `random`, or the name of a file, which is read at once.
OpeningSource opening_source(const std::string& text, const Game& game);

/// Draws `count` distinct openings, with the fewest random turns that give so many. None has a
/// result that a short search proves. A game that has too few gives as many as it has.
std::vector<Opening> random_openings(const State& start, int count, std::uint64_t seed);

}  // namespace orbital
