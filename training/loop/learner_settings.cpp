#include "training/loop/learner_settings.hpp"

#include <algorithm>
#include <cmath>

namespace orbital {
namespace {

constexpr int kReplayedPositions = 384;
/// Calibration includes random positions, since users ask about positions that self-play avoids.
constexpr int kRandomPositions = 128;
constexpr double kWarmUpUpdates = 50;
/// The rate is constant until this fraction of the run is left, and then falls linearly.
constexpr double kDecayShare = 0.7;
constexpr double kFinalRate = 0.02;

}  // namespace

LearnerOptions learner_options(const LearnerSettings& settings, const Compute& compute) {
  return {settings.batch_size, settings.weight_decay, settings.value_weight,  compute.threads,
          compute.device,      settings.precision,    settings.margin_weight, settings.cell_weight};
}

std::int64_t learner_steps(const LearnerSettings& settings, std::size_t positions) {
  return static_cast<std::int64_t>(
      std::ceil(settings.reuse * static_cast<double>(positions) / settings.batch_size));
}

// The schedule is the warmup-stable-decay of Hu et al. 2024, "MiniCPM".
double learning_rate(const LearnerSettings& settings, std::int64_t step, double progress) {
  return settings.learning_rate * std::min(1.0, static_cast<double>(step + 1) / kWarmUpUpdates) *
         std::clamp((1 - progress) / kDecayShare, kFinalRate, 1.0);
}

void recalibrate(Model& model, const ReplayWindow& replay, std::uint64_t seed, int threads) {
  if (model.graph) return;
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
