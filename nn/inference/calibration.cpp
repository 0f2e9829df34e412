#include "nn/inference/calibration.hpp"

#include <algorithm>
#include <cmath>

#include "core/playout.hpp"
#include "core/state.hpp"
#include "core/support/parallel.hpp"
#include "core/support/random.hpp"
#include "nn/inference/inference.hpp"
#include "nn/inference/int8/backend.hpp"
#include "nn/inference/outputs.hpp"

namespace orbital {
namespace {

/// Holds the largest activation, by tensor and channel.
using Peaks = std::vector<std::vector<float>>;

/// Activations in play reach a little higher than in calibration.
constexpr float kHeadroom = 1.1F;
/// A channel that was quiet in calibration may not stay so, and gets at least this share of its
/// tensor's range.
constexpr float kSmallestShare = 0.25F;

void raise_peaks(std::vector<float>& peaks, std::span<const float> values) {
  for (std::size_t first = 0; first < values.size(); first += peaks.size()) {
    for (std::size_t c = 0; c < peaks.size(); ++c) peaks[c] = std::max(peaks[c], values[first + c]);
  }
}

std::vector<float> scales_from(std::vector<float> peaks) {
  const float floor = std::max(kSmallestShare * std::ranges::max(peaks), 1e-6F);
  for (float& peak : peaks) peak = std::clamp(peak, floor, 1e30F) * kHeadroom / int8::kLargestValue;
  return peaks;
}

/// Gives the total variation distance of the priors or of the outcomes, whichever is larger.
float distance(const Logits& a, const Logits& b, std::span<const Action> legal) {
  std::vector<float> first(legal.size());
  std::vector<float> second(legal.size());
  legal_priors(a, 0, legal, first);
  legal_priors(b, 0, legal, second);
  float policy = 0;
  for (std::size_t i = 0; i < legal.size(); ++i) policy += std::abs(first[i] - second[i]);
  const MoverWdl gap = wdl_of(a, 0) + -1.0F * wdl_of(b, 0);
  return std::max(policy, std::abs(gap.win) + std::abs(gap.draw) + std::abs(gap.loss)) / 2;
}

}  // namespace

std::vector<CalibrationPosition> random_positions(const Game& game, int count, std::uint64_t seed) {
  std::vector<CalibrationPosition> positions;
  Random random(seed);
  State state(game);
  while (std::ssize(positions) < count) {
    state.rewind(0);
    play_out(state, random);
    state.rewind(random.below(state.steps()));
    ActionList legal;
    state.policy_actions(legal);
    positions.push_back({state.encoding(), {legal.begin(), legal.end()}});
  }
  return positions;
}

void calibrate(Model& model, std::span<const CalibrationPosition> positions, int threads) {
  const Architecture& architecture = model.architecture;
  Peaks none;
  for (int tensor = 0; tensor <= architecture.layer_count(); ++tensor) {
    none.emplace_back(architecture.shape(tensor).channels);
  }
  std::vector<Peaks> peaks(threads, none);
  std::vector<Logits> exact(positions.size());

  run_workers(threads, [&](int worker) {
    const auto backend = eigen_backends(model, [&](int tensor, std::span<const float> values) {
      raise_peaks(peaks[worker][tensor], values);
    })();
    for (std::size_t i = worker; i < positions.size(); i += threads) {
      backend->forward_one(positions[i].input, exact[i]);
    }
  });

  std::vector<std::vector<float>>& scales = model.quantisation.scales;
  scales.assign(none.size(), {});
  scales[0].assign(none[0].size(), 1);
  for (int tensor = 1; tensor <= architecture.layer_count(); ++tensor) {
    for (const Peaks& seen : peaks) raise_peaks(peaks[0][tensor], seen[tensor]);
    if (architecture.is_hidden(tensor)) scales[tensor] = scales_from(peaks[0][tensor]);
    if (!architecture.layers()[tensor - 1].squared) continue;
    // With the clip at the top of int8's range, saturation does the clipping.
    for (float& scale : scales[tensor])
      scale = std::min(scale, kSquaredClip * kSquaredClip / int8::kLargestValue);
  }

  model.quantisation.has_short_sums = true;
  const auto backend = int8::backends(model, int8::chosen_kernel())();
  Logits rounded;
  float total = 0;
  for (std::size_t i = 0; i < positions.size(); ++i) {
    backend->forward_one(positions[i].input, rounded);
    total += distance(exact[i], rounded, positions[i].legal);
  }
  model.quantisation.error = std::min(1.0F, total / static_cast<float>(positions.size()));
}

Model calibrated_random_model(const Game& game, const NetworkSize& size, std::uint64_t seed) {
  Model model = random_model(game, size, seed, Initial::FullSize);
  // A convolution meets each feature in many cells, so fewer positions show its range.
  calibrate(model, random_positions(game, size.kind == NetworkKind::Dense ? 512 : 128, seed), 1);
  return model;
}

}  // namespace orbital
