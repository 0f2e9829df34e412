#pragma once

#include <map>
#include <set>

#include "core/records/record.hpp"
#include "training/arena/match.hpp"
#include "training/arena/summary.hpp"

namespace orbital {

/// Visits each finished game between two players in a file of records, and warns of the others.
/// All must be of `game`, which the first one sets if it is null. With `pools`, their options may
/// differ.
void for_each_rated_game(const std::string& file, const Game*& game,
                         const std::function<void(const GameRecord&)>& visit, bool pools = false);

/// Counts one player's games, against one opponent or all.
struct WinsAndLosses {
  std::int64_t wins = 0;
  std::int64_t draws = 0;
  std::int64_t losses = 0;
  /// Forfeits also count as losses.
  std::int64_t forfeits = 0;

  std::int64_t games() const { return wins + draws + losses; }
  double score() const {
    return static_cast<double>(2 * wins + draws) /
           static_cast<double>(std::max<std::int64_t>(1, 2 * games()));
  }
};

/// Sums up a tournament's games, whether they are being played or read from their records.
struct Standings {
  /// Names are in the order in which they were entered, or first played.
  std::vector<std::string> names;
  Scorer scorer;
  PlaySummary summary;
  /// These are indexed by the numbers of a player, and then of the opponent.
  std::vector<WinsAndLosses> totals;
  std::map<std::pair<int, int>, WinsAndLosses> pairs;
  bool has_forfeits = false;
  std::set<std::string> opening_kinds;

  /// Enters the name if it is new.
  int number_of(const std::string& name);
  void add(const GameRecord& game);
  WinsAndLosses between(int player, int opponent) const {
    return pairs.contains({player, opponent}) ? pairs.at({player, opponent}) : WinsAndLosses{};
  }
  /// Returns the kind that all games share, or else "mixed" or "unknown".
  std::string opening_kind() const;
  /// Throws an InputError unless games link every player with every other.
  void expect_linked() const;
};

}  // namespace orbital
