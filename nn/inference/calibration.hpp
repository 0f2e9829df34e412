#pragma once

#include <span>
#include <vector>

#include "nn/model.hpp"

namespace orbital {

struct CalibrationPosition {
  Encoding input;
  std::vector<Action> legal;
};

/// Takes one position from each of `count` seeded random games.
std::vector<CalibrationPosition> random_positions(const Game& game, int count, std::uint64_t seed);

/// Sets the model's int8 scales from its activations on these positions, and measures the error.
void calibrate(Model& model, std::span<const CalibrationPosition> positions, int threads);

/// Serves a model that has no self-play games.
inline void calibrate_on_random_games(Model& model, std::uint64_t seed, int threads) {
  constexpr int kPositions = 512;
  calibrate(model, random_positions(*model.game, kPositions, seed), threads);
}

/// Every layer gets random weights, for tests and benchmarks.
Model calibrated_random_model(const Game& game, const NetworkSize& size, std::uint64_t seed);

}  // namespace orbital
