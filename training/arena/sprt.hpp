#pragma once

#include <cmath>

#include "training/arena/ratings.hpp"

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

  Verdict verdict(const Tally& tally) const {
    const double ratio = log_likelihood_ratio(tally);
    if (std::abs(ratio) < bound()) return Verdict::Undecided;
    return ratio > 0 ? Verdict::H1 : Verdict::H0;
  }
};

}  // namespace orbital
