#pragma once

#include <unordered_set>

#include "core/state.hpp"
#include "training/data/tally.hpp"

namespace orbital {

/// Games of the same steps from the same position have the same fingerprint, whoever played them.
std::uint64_t fingerprint(State game);

/// Returns `{mean, low, high}`.
Json interval_json(const Interval& interval);

/// Sums up a set of games in the figures that tell a game's designer about the rules.
struct PlaySummary {
  Results results;
  /// These games also count as draws, like every game without a winner.
  std::int64_t turn_limit_draws = 0;
  /// Holds a hash of each game's steps and result.
  std::unordered_set<std::uint64_t> distinct;
  Moments white_score;
  Moments steps;
  Moments turns;
  /// Each game counts once, with its mean: the positions of one game are not independent.
  Moments legal_steps;

  // A game that is played again step for step is no new evidence, so these intervals are as wide as
  // the distinct games alone make them. One distinct game gives none.
  Interval score_of(Side side) const;
  Interval share_of(std::int64_t games) const;
  Interval mean_of(const Moments& counts) const;
  Interval draw_rate() const { return share_of(results.draws); }

  Json json() const;

  /// Counts the steps after the first `skipped`.
  void add(State game, const Result& result, int skipped = 0);
};

}  // namespace orbital
