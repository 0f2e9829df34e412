#pragma once

#include <map>
#include <string>
#include <unordered_set>

#include "core/state.hpp"
#include "training/match/statistics.hpp"

namespace orbital {

/// Equal for games of the same steps from the same position, whoever played them.
std::uint64_t fingerprint(State game);

/// How a set of games went: what a game's designer wants to know about the rules.
struct PlaySummary {
  std::int64_t games = 0;
  std::int64_t white_wins = 0;
  std::int64_t black_wins = 0;
  /// Every game without a winner. `reasons` and `turn_limit_draws` tell the kinds apart.
  std::int64_t draws = 0;
  std::int64_t turn_limit_draws = 0;
  std::map<std::string, std::int64_t> reasons;
  /// The games' fingerprints.
  std::unordered_set<std::uint64_t> distinct;
  Moments white_score;
  Moments steps;
  Moments turns;
  /// Each game counts once, with its mean: the positions of one game are not independent.
  Moments legal_steps;

  /// Counts the steps after the first `skipped`.
  void add(State game, const Result& result, int skipped = 0);
};

}  // namespace orbital
