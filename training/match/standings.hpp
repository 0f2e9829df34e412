#pragma once

#include <set>

#include "training/match/match.hpp"
#include "training/match/summary.hpp"

namespace orbital {

/// A tournament's game as its record has it.
struct RecordedGame {
  std::array<std::string, 2> names;
  PlayedGame played;
  /// These three are missing in records that no tournament wrote, or one of release 0.1.
  std::array<std::string, 2> checksums{};
  std::string opening_kind{};
  std::optional<int> opening_steps{};

  Json json() const;
};

/// Visits each finished game between two players in a file of records, and warns of the others.
/// All must be of `game`, which the first one sets if it is null.
void for_each_recorded_game(const std::string& file, const Game*& game,
                            const std::function<void(const RecordedGame&)>& visit);

/// What a tournament's games come to, whether they are being played or read from their records.
struct Standings {
  /// In the order they were entered, or first played.
  std::vector<std::string> names;
  Scorer scorer;
  PlaySummary summary;
  std::set<std::string> opening_kinds;

  /// A new name is entered.
  int number_of(const std::string& name);
  void add(const RecordedGame& game);
  /// The one kind, "mixed" or "unknown".
  std::string opening_kind() const;
  /// Throws an InputError unless games link every player with every other.
  void expect_linked() const;
};

}  // namespace orbital
