#pragma once

#include "training/arena/sprt.hpp"
#include "training/arena/standings.hpp"

namespace orbital {

/// Reads `E0,E1`.
Sprt parse_sprt(const std::string& text);

struct SprtResult {
  Sprt test;
  double log_likelihood_ratio = 0;
  Sprt::Verdict verdict = Sprt::Verdict::Undecided;
};

struct MatchResult {
  std::int64_t target = 0;
  std::array<std::int64_t, 2> points{};

  int leader() const { return points[0] >= points[1] ? 0 : 1; }
  bool is_won() const { return points[leader()] >= target; }
};

/// An SPRT or a match to a target score may end a two-player tournament before its last game.
struct StoppingRule {
  std::optional<SprtResult> sprt{};
  std::optional<MatchResult> match{};

  /// Call it after `standings` have taken the game.
  void add(const Standings& standings, const GameRecord& game);
  bool is_met() const {
    return (match && match->is_won()) || (sprt && sprt->verdict != Sprt::Verdict::Undecided);
  }
};

}  // namespace orbital
