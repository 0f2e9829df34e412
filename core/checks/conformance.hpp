#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/game.hpp"

namespace orbital {

/// Describes a breach of the game contract, with a position that shows it.
struct Violation {
  std::string check;
  std::string explanation;
  std::string position;
  std::vector<std::string> moves;  ///< They lead from the start to the position.
};

struct ConformanceReport {
  std::int64_t positions = 0;
  std::vector<Violation> violations;  ///< Each check reports only its first.
};

const std::vector<std::string>& conformance_checks();

/// Tests the parts of the game contract that a compiler cannot, along seeded random games.
ConformanceReport check_conformance(const Game& game, int games, std::uint64_t seed);

/// Throws an InputError if a few random games fail the checks of steps, endings or symmetries. A
/// game that has passed is not tried again. A host's exception, such as Python's, is rethrown.
void expect_playable(const Game& game);

}  // namespace orbital
