#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/game.hpp"
#include "core/support/json.hpp"
#include "core/support/parallel.hpp"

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

struct CheckRequest {
  /// If it has no options, each listed value of each option is tried in turn.
  std::string game{};
  /// So many random games are played in each variant.
  int games = 200;
  std::uint64_t seed = 1;
  int threads = available_threads();
};

struct CheckResult {
  std::vector<std::pair<std::string, ConformanceReport>> variants;

  bool passes() const;
  Json json() const;
};

CheckResult check(const CheckRequest& request);

}  // namespace orbital
