#pragma once

#include <functional>
#include <string>

#include "training/players/player_spec.hpp"

namespace orbital {

/// Speeds are per second on one thread, except that self-play uses all the threads it is given.
struct Speeds {
  double int8 = 0;
  double eigen = 0;
  double torch_batch1 = 0;
  double torch_batch64 = 0;
  /// A step of a random game lists the legal actions, encodes the position and plays.
  double playout_steps = 0;
  double playouts = 0;
  double selfplay_simulations = 0;
};

/// Measures everything in short alternating rounds and takes medians, so that a noisy machine slows
/// all alike and the ratios hold. `on_round` receives the fraction that is done.
Speeds measure_speeds(const Model& model, const Compute& compute, double seconds,
                      std::uint64_t seed, const std::function<void(double)>& on_round);

}  // namespace orbital
