#pragma once

#include <unordered_set>

#include "core/state.hpp"
#include "training/data/tally.hpp"

namespace orbital {

/// Equal for games of the same steps from the same position, whoever played them.
std::uint64_t fingerprint(State game);

/// `{mean, low, high}`.
Json interval_json(const Interval& interval);

/// How a set of games went: what a game's designer wants to know about the rules.
struct PlaySummary {
  Results results;
  /// Among the draws, which are all games without a winner.
  std::int64_t turn_limit_draws = 0;
  /// A hash of each game's steps and result.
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
