#include "training/learning.hpp"

#include <algorithm>
#include <cmath>

namespace orbital {
namespace {

constexpr int kReplayedPositions = 384;
/// Users ask about positions that self-play avoids.
constexpr int kRandomPositions = 128;
constexpr double kWarmUpSteps = 50;
/// The rate holds until this share of the run is left, then falls in a line.
constexpr double kDecayShare = 0.7;
constexpr double kFinalRate = 0.02;

}  // namespace

LearnerOptions learner_options(const Config& config, const Resources& resources) {
  return {config.learner.batch_size,
          config.learner.weight_decay,
          config.learner.value_weight,
          resources.copies,
          resources.device,
          config.learner.precision};
}

std::int64_t learner_steps(const Config& config, std::size_t positions) {
  return static_cast<std::int64_t>(
      std::ceil(config.learner.reuse * static_cast<double>(positions) / config.learner.batch_size));
}

double learning_rate(const Config& config, std::int64_t step, double progress) {
  return config.learner.learning_rate *
         std::min(1.0, static_cast<double>(step + 1) / kWarmUpSteps) *
         std::clamp((1 - progress) / kDecayShare, kFinalRate, 1.0);
}

void recalibrate(Model& model, const ReplayWindow& replay, std::uint64_t seed, int threads) {
  if (!std::ranges::all_of(model.parameters, [](float weight) { return std::isfinite(weight); })) {
    throw std::runtime_error(
        "training diverged: a weight is no longer finite; lower learner.learning_rate");
  }
  std::vector<CalibrationPosition> positions =
      replay.draw_positions(kReplayedPositions, Random(seed));
  std::ranges::move(random_positions(*model.game, kRandomPositions, seed),
                    std::back_inserter(positions));
  calibrate(model, positions, threads);
}

}  // namespace orbital
