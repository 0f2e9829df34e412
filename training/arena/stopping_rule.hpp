#pragma once

#include <cmath>

#include "training/arena/ratings.hpp"
#include "training/arena/standings.hpp"

namespace orbital {

/// The sequential probability ratio test (Wald 1945) decides from pairs of games whether the first
/// player leads by `elo0` or the larger `elo1`. Each error's chance is at most about `kErrorRate`.
struct Sprt {
  enum class Verdict { Undecided, H0, H1 };
  static constexpr double kErrorRate = 0.05;

  double elo0 = 0;
  double elo1 = 0;

  /// The test ends when the log-likelihood ratio is this far from 0.
  static double bound() { return std::log((1 - kErrorRate) / kErrorRate); }

  /// Uses the normal approximation. An imagined double win and double loss keep the variance of the
  /// first few pairs from being too small, which would end the test on luck.
  double log_likelihood_ratio(const Tally& tally) const {
    const Moments scores = tally.pair_scores();
    Moments padded = scores;
    padded.add(0);
    padded.add(1);
    const double low = expected_score(elo0);
    const double high = expected_score(elo1);
    return scores.weight * (high - low) * (scores.mean() - (low + high) / 2) / padded.variance();
  }

  static Verdict verdict(double ratio) {
    if (std::abs(ratio) < bound()) return Verdict::Undecided;
    return ratio > 0 ? Verdict::H1 : Verdict::H0;
  }
};

/// Reads `E0,E1`.
Sprt parse_sprt(const std::string& text);

struct SprtResult {
  Sprt test;
  double log_likelihood_ratio = 0;

  Sprt::Verdict verdict() const { return Sprt::verdict(log_likelihood_ratio); }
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
    return (match && match->is_won()) || (sprt && sprt->verdict() != Sprt::Verdict::Undecided);
  }
};

}  // namespace orbital
