#pragma once

#include <functional>
#include <string>

#include "training/players/player_spec.hpp"

namespace orbital {

/// Each is per second, on one thread, except self-play, which uses all it is given.
struct Speeds {
  double int8 = 0;
  double eigen = 0;
  double torch_batch1 = 0;
  double torch_batch64 = 0;
  /// Of random games. A step is the legal actions, the encoding and the play.
  double playout_steps = 0;
  double playouts = 0;
  double selfplay_simulations = 0;
};

/// Measures everything in short rounds, one after another, and takes medians. So a noisy machine
/// slows all alike, and the ratios hold. `on_round` is told the share that is done.
Speeds measure_speeds(const Model& model, const Compute& compute, double seconds,
                      std::uint64_t seed, const std::function<void(double)>& on_round);

}  // namespace orbital
