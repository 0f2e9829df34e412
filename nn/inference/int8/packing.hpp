#pragma once

#include <cstdint>
#include <vector>

#include "core/support/aligned.hpp"
#include "nn/inference/int8/kernel.hpp"
#include "nn/model.hpp"

namespace orbital::int8 {

/// Holds a layer's parameters as a kernel reads them: see `Job`.
struct PackedLayer {
  int groups = 0;
  bool has_short_sums = false;
  Aligned<std::int8_t> weights;
  /// A depthwise layer has these in place of `weights`.
  Aligned<std::int16_t> filters;
  std::vector<std::uint32_t> tap_offsets;
  /// In a pooling layer, it turns the sum over the cells into the output.
  Aligned<float> scale;
  Aligned<float> bias;
  Aligned<float> added_scale;
  std::vector<Tile> tiles;
};

/// Holds the patterns' rows, with a scale for each channel of the first layer.
struct PackedTable {
  Aligned<std::int8_t> rows;
  Aligned<float> scale;
};

/// Holds a tensor's strides, and its size with padding.
struct Spacing {
  int cell = 0;
  int channel = 0;
  int size = 0;
};

/// A cell's channels lie together. An input that only dense layers read lies plane by plane
/// instead, which leaves more of its groups empty.
Spacing spacing_of(const Architecture& architecture, int tensor);

/// The input's scales are folded into the weights, which are then scaled per output channel.
PackedLayer pack_layer(const Model& model, int index, const Kernel& kernel);
PackedTable pack_table(const Model& model);

}  // namespace orbital::int8
