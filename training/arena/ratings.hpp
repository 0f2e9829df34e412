#pragma once

#include <optional>
#include <vector>

#include "training/data/tally.hpp"

namespace orbital {

struct Ratings {
  std::vector<Interval> elo;
  /// Playing White is worth this much Elo.
  Interval first_move;
};

/// Fits all games at once by maximum likelihood: see docs/tournaments.md. Ratings average 0, or are
/// relative to `anchor`. Every player must be linked to the others by games.
Ratings fit_ratings(int players, const std::vector<Tally>& tallies,
                    std::optional<int> anchor = std::nullopt);

/// Returns the mean score that a lead of `elo` predicts.
double expected_score(double elo);

}  // namespace orbital
