#pragma once

#include "nn/architecture.hpp"
#include "nn/inference/backend.hpp"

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

}  // namespace orbital
