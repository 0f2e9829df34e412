#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "core/value.hpp"
#include "nn/architecture.hpp"
#include "nn/backend.hpp"

namespace orbital {

/// Copies one position's output tensors into `logits`, in action order. `read(tensor, cell,
/// channel)` gives a back end's value, however it lays its tensors out.
template <class Read>
void collect_outputs(const Architecture& architecture, std::size_t position, Logits& logits,
                     Read read) {
  const auto flatten = [&](int tensor, float* out) {
    const TensorShape shape = architecture.shape(tensor);
    for (int cell = 0; cell < shape.cells; ++cell) {
      for (int channel = 0; channel < shape.channels; ++channel) {
        out[channel * shape.cells + cell] = read(tensor, cell, channel);
      }
    }
    return out + shape.size();
  };
  float* policy = &logits.policy[position * architecture.layout().actions()];
  for (const int tensor : architecture.policy()) policy = flatten(tensor, policy);
  flatten(architecture.value(), &logits.value[position * 3]);
  const std::optional<int> margin = architecture.heads().margin;
  logits.margin[position] = margin ? read(*margin, 0, 0) : 0;
}

/// Turns logits into probabilities that are finite and sum to 1, whatever the logits are.
inline void softmax(std::span<float> values) {
  constexpr float kLargest = 1e30F;
  float highest = -kLargest;
  for (float& value : values) {
    value = std::isnan(value) ? -kLargest : std::clamp(value, -kLargest, kLargest);
    highest = std::max(highest, value);
  }
  float total = 0;
  for (float& value : values) total += value = std::exp(value - highest);
  for (float& value : values) value /= total;
}

/// Takes the softmax over the legal actions of one position of a batch.
inline void legal_priors(const Logits& logits, std::size_t position, std::span<const Action> legal,
                         std::span<float> priors) {
  const std::size_t actions = logits.policy.size() / (logits.value.size() / 3);
  for (std::size_t i = 0; i < legal.size(); ++i) {
    priors[i] = logits.policy[position * actions + legal[i]];
  }
  softmax(priors.first(legal.size()));
}

/// The margin is finite, and not far beyond the layout's range.
inline float margin_of(const Logits& logits, std::size_t position) {
  const float margin = logits.margin[position];
  return std::isnan(margin) ? 0 : std::clamp(margin, -1.5F, 1.5F);
}

inline MoverWdl wdl_of(const Logits& logits, std::size_t position) {
  std::array<float, 3> wdl;
  std::copy_n(&logits.value[position * 3], 3, wdl.begin());
  softmax(wdl);
  return {wdl[0], wdl[1], wdl[2]};
}

}  // namespace orbital
