#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/game.hpp"

namespace orbital {

/// A break of the game contract, with a position that shows it.
struct Violation {
  std::string check;
  std::string explanation;
  std::string position;
  std::vector<std::string> moves;  ///< From the start to that position.
};

struct ConformanceReport {
  std::int64_t positions = 0;
  std::vector<Violation> violations;  ///< The first one found by each check.
};

/// The names of the checks.
const std::vector<std::string>& conformance_checks();

/// Tests the parts of the game contract that a compiler cannot, along seeded random games.
ConformanceReport check_conformance(const Game& game, int games, std::uint64_t seed);

/// Throws an InputError if a few random games break the checks of steps, endings or symmetries, on
/// which players and runs rely. A game that has passed is not tried again. An exception of a host,
/// such as Python's, comes back as itself.
void expect_playable(const Game& game);

}  // namespace orbital
