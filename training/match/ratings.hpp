#pragma once

#include <array>
#include <optional>
#include <vector>

#include "training/match/statistics.hpp"

namespace orbital {

/// The games between two players, by pairs: one opening, played with both colours.
struct Tally {
  /// An outcome for `first` is 0 for a loss, 1 for a draw and 2 for a win.
  static constexpr int kUnplayed = 3;

  int first = 0;
  int second = 0;
  /// By `first`'s outcome as White, then as Black, which may be `kUnplayed`.
  using Pairs = std::array<std::array<std::int64_t, 4>, 3>;
  Pairs pairs{};
  /// Those of them that repeat an earlier pair step for step, and so are no new evidence.
  Pairs copies{};

  double evidence(int as_white, int as_black) const {
    return static_cast<double>(pairs[as_white][as_black] - copies[as_white][as_black]);
  }

  /// Counts another tally's games as well.
  void add(const Tally& more);
  /// How many games had this outcome for `first`.
  std::int64_t count(int outcome) const;
  std::int64_t games() const { return count(0) + count(1) + count(2); }
  /// `first`'s mean score, from 0 to 1.
  double score() const;
  /// `first`'s mean score in each complete pair, copies aside.
  Moments pair_scores() const;
};

struct Ratings {
  std::vector<Interval> elo;
  /// What moving first is worth, in Elo.
  Interval first_move;
};

/// One maximum-likelihood fit of all games: see docs/tournaments.md. Ratings average 0, or are
/// relative to `anchor`. Every player must be linked to the others by games.
Ratings fit_ratings(int players, const std::vector<Tally>& tallies,
                    std::optional<int> anchor = std::nullopt);

/// The mean score that a lead of `elo` predicts.
double expected_score(double elo);

}  // namespace orbital
