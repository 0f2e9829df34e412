#pragma once

#include <cstdint>
#include <new>
#include <vector>

#include "nn/inference/int8/kernel.hpp"
#include "nn/model.hpp"

namespace orbital::int8 {

/// Starts on a cache line, so that no vector load straddles two.
template <class Item>
struct LineAllocator {
  using value_type = Item;
  static constexpr std::align_val_t kLine{64};

  LineAllocator() = default;
  template <class Other>
  explicit LineAllocator(const LineAllocator<Other>& /*other*/) {}

  Item* allocate(std::size_t count) {
    return static_cast<Item*>(::operator new(count * sizeof(Item), kLine));
  }
  void deallocate(Item* items, std::size_t /*count*/) { ::operator delete(items, kLine); }
  bool operator==(const LineAllocator&) const = default;
};

template <class Item>
using Aligned = std::vector<Item, LineAllocator<Item>>;

/// Holds a layer's parameters as a kernel reads them: see `Job`.
struct PackedLayer {
  int groups = 0;
  Aligned<std::int8_t> weights;
  /// In a pooling layer, it turns the sum over the cells into the output.
  Aligned<float> scale;
  Aligned<float> bias;
  Aligned<float> added_scale;
  std::vector<Tile> tiles;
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

}  // namespace orbital::int8
