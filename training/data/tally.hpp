#pragma once

#include <array>
#include <map>

#include "core/support/json.hpp"
#include "core/support/statistics.hpp"

namespace orbital {

/// Counts the games of two players by pairs. A pair is one opening, played with both colours.
struct Tally {
  /// An outcome for `first` is 0 for a loss, 1 for a draw and 2 for a win.
  static constexpr int kUnplayed = 3;
  /// The indices are `first`'s outcome as White, and then as Black, which may be `kUnplayed`.
  using Pairs = std::array<std::array<std::int64_t, 4>, 3>;

  int first = 0;
  int second = 0;
  Pairs pairs{};
  /// A copy is a pair that repeats an earlier one step for step, and so is no new evidence.
  Pairs copies{};
  /// Counts the games that `first` and `second` each lost by forfeit.
  std::array<std::int64_t, 2> forfeits{};

  double evidence(int as_white, int as_black) const {
    return static_cast<double>(pairs[as_white][as_black] - copies[as_white][as_black]);
  }
  /// Counts the games that had this outcome for `first`.
  std::int64_t count(int outcome) const;
  std::int64_t games() const { return count(0) + count(1) + count(2); }
  /// Returns `first`'s mean score, from 0 to 1.
  double score() const;
  /// Sums `first`'s mean score in each complete pair, leaving out copies.
  Moments pair_scores() const;
};

void to_json(Json& json, const Tally& tally);
void from_json(const Json& json, Tally& tally);

struct Results {
  std::int64_t white_wins = 0;
  std::int64_t draws = 0;
  std::int64_t black_wins = 0;
  std::map<std::string, std::int64_t> reasons;

  void add(int for_white, const std::string& reason);
  std::int64_t games() const { return white_wins + draws + black_wins; }
  Json json() const;
};

}  // namespace orbital
