#pragma once

#include <map>
#include <string>

#include "core/state.hpp"
#include "training/match/statistics.hpp"

namespace orbital {

/// How a set of games went: what a game's designer wants to know about the rules.
struct PlaySummary {
  std::int64_t games = 0;
  std::int64_t white_wins = 0;
  std::int64_t black_wins = 0;
  /// Every game without a winner. `reasons` and `turn_limit_draws` tell the kinds apart.
  std::int64_t draws = 0;
  std::int64_t turn_limit_draws = 0;
  std::map<std::string, std::int64_t> reasons;
  Moments white_score;
  Moments steps;
  Moments turns;
  /// Each game counts once, with its mean: the positions of one game are not independent.
  Moments legal_steps;

  /// Counts the steps after the first `skipped`.
  void add(State game, const Result& result, int skipped = 0);
};

}  // namespace orbital
