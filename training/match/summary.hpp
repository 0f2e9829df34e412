#pragma once

#include <unordered_set>

#include "core/state.hpp"
#include "training/data/tally.hpp"

namespace orbital {

/// Equal for games of the same steps from the same position, whoever played them.
std::uint64_t fingerprint(State game);

/// How a set of games went: what a game's designer wants to know about the rules.
struct PlaySummary {
  Results results;
  /// Among the draws, which are all games without a winner.
  std::int64_t turn_limit_draws = 0;
  /// The games' fingerprints.
  std::unordered_set<std::uint64_t> distinct;
  Moments white_score;
  Moments steps;
  Moments turns;
  /// Each game counts once, with its mean: the positions of one game are not independent.
  Moments legal_steps;

  Interval score_of(Side side) const {
    const Interval white = score_interval(white_score);
    return side == Side::White ? white : Interval{1 - white.value, 1 - white.high, 1 - white.low};
  }
  Interval draw_rate() const { return share_interval(results.draws, results.games()); }

  /// Counts the steps after the first `skipped`.
  void add(State game, const Result& result, int skipped = 0);
};

}  // namespace orbital
