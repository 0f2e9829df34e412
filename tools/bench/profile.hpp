#pragma once

#include "training/config/config.hpp"
#include "training/players/resources.hpp"

namespace orbital {

/// Gives the seconds that each part of a whole generation takes on one thread.
struct GenerationProfile {
  double network = 0;
  double cache = 0;
  /// The tree's time includes the rules, and storing the samples.
  double tree = 0;
  double batches = 0;
  double gradients = 0;
  double optimiser = 0;
  double calibration = 0;

  double cache_hit_rate = 0;
};

/// Plays and learns as `config` says for about `seconds`, and scales the times up to its
/// `selfplay.games`.
GenerationProfile profile_generation(const Config& config, const Model& model, Compute compute,
                                     double seconds);

}  // namespace orbital
