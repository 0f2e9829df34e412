#include "nn/inference/int8/packing.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

namespace orbital::int8 {
namespace {

Tile make_tile(const Architecture& architecture, const Layer& layer, std::span<const int> cells) {
  Tile tile{};
  tile.cell_count = static_cast<int>(cells.size());
  std::ranges::copy(cells, tile.cells);
  for (int tap = 0; tap < layer.taps(); ++tap) {
    bool is_used = false;
    for (int c = 0; c < tile.cell_count; ++c) {
      const std::optional<int> source = architecture.tap_source(cells[c], tap, layer.kernel);
      tile.sources[tile.tap_count][c] = source.value_or(architecture.layout().cells());
      is_used = is_used || source.has_value();
    }
    if (is_used) tile.taps[tile.tap_count++] = tap;
  }
  return tile;
}

/// Cells that lack the same taps go into the same tile, which can then skip them. Wide tiles join
/// cells that lack the same rows of taps, since narrow ones would leave the registers idle.
std::vector<Tile> plan_tiles(const Architecture& architecture, const Layer& layer, int tile_cells) {
  const auto taps_of = [&](int cell) {
    int taps = 0;
    for (int tap = 0; tap < layer.taps(); ++tap) {
      if (architecture.tap_source(cell, tap, layer.kernel)) taps |= 1 << tap;
    }
    return taps;
  };
  constexpr int kMiddleColumn = 0b010'010'010;
  const auto kind_of = [&](int cell) {
    return taps_of(cell) & (tile_cells > 3 ? kMiddleColumn : ~0);
  };
  std::vector<int> cells(architecture.layout().cells());
  std::iota(cells.begin(), cells.end(), 0);
  std::ranges::stable_sort(cells, {},
                           [&](int cell) { return std::pair(kind_of(cell), taps_of(cell)); });

  std::vector<Tile> tiles;
  for (std::span<const int> rest = cells; !rest.empty();) {
    const auto alike = std::ranges::count(rest, kind_of(rest.front()), kind_of);
    const auto tiles_needed = (alike + tile_cells - 1) / tile_cells;
    const auto size = (alike + tiles_needed - 1) / tiles_needed;
    tiles.push_back(make_tile(architecture, layer, rest.first(size)));
    rest = rest.subspan(size);
  }
  return tiles;
}

/// Quantises one output channel's weights into their block, and returns their scale. A "place" is a
/// tap of a convolution, or a cell of a dense layer's input.
float pack_channel(std::span<const float> weights, const std::vector<float>& input_scales,
                   const Spacing& input, int block_size, std::int8_t* packed) {
  const std::size_t places = weights.size() / input_scales.size();
  float largest = 0;
  for (std::size_t channel = 0; channel < input_scales.size(); ++channel) {
    for (const float weight : weights.subspan(channel * places, places)) {
      largest = std::max(largest, std::abs(weight * input_scales[channel]));
    }
  }
  const float scale = largest / kLargestValue;
  if (!std::isnormal(scale)) return 0;
  for (std::size_t channel = 0; channel < input_scales.size(); ++channel) {
    for (std::size_t place = 0; place < places; ++place) {
      const std::size_t in = place * input.cell + channel * input.channel;
      const float scaled = weights[channel * places + place] * input_scales[channel] / scale;
      packed[in / kGroup * block_size * kGroup + in % kGroup] =
          static_cast<std::int8_t>(std::rint(scaled));
    }
  }
  return scale;
}

}  // namespace

Spacing spacing_of(const Architecture& architecture, int tensor) {
  const TensorShape& shape = architecture.shape(tensor);
  const int multiple = tensor == 0 ? kGroup : kChannelMultiple;
  const auto padded = [&](int count) { return (count + multiple - 1) / multiple * multiple; };
  const auto reads_board = [](const Layer& layer) {
    return layer.input == 0 && layer.kind != Layer::Kind::Dense;
  };
  if (tensor == 0 && std::ranges::none_of(architecture.layers(), reads_board)) {
    return {.cell = 1, .channel = shape.cells, .size = padded(shape.size())};
  }
  return {
      .cell = padded(shape.channels), .channel = 1, .size = padded(shape.channels) * shape.cells};
}

PackedLayer pack_layer(const Model& model, int index, const Kernel& kernel) {
  const Architecture& architecture = model.architecture;
  const Layer& layer = architecture.layers()[index];
  const std::vector<std::vector<float>>& scales = model.quantisation.scales;
  const std::vector<float>& input_scales = scales.at(layer.input);
  const int input_cells = architecture.shape(layer.input).cells;
  const int channels = spacing_of(architecture, index + 1).cell;
  const auto output_scale = [&](int out) {
    if (layer.squared) return std::sqrt(scales[index + 1][out]);
    return architecture.is_hidden(index + 1) ? scales[index + 1][out] : 1.0F;
  };

  PackedLayer packed;
  packed.scale.resize(channels);
  if (layer.kind == Layer::Kind::Pool) {
    for (int out = 0; out < layer.channels; ++out) {
      packed.scale[out] = input_scales[out] / static_cast<float>(input_cells) / output_scale(out);
    }
    return packed;
  }

  const bool is_conv = layer.kind == Layer::Kind::Conv;
  const Spacing input = spacing_of(architecture, layer.input);
  packed.groups = (is_conv ? input.cell : input.size) / kGroup;
  if (is_conv) packed.tiles = plan_tiles(architecture, layer, kernel.tile_cells);
  const auto channel_bytes = static_cast<std::size_t>(layer.taps()) * packed.groups * kGroup;
  packed.weights.resize(channels * channel_bytes);
  packed.bias.resize(channels);
  packed.added_scale.resize(channels);
  const std::size_t fan_in = architecture.slot(index).fan_in();
  for (int out = 0, first = 0, block = 0; out < layer.channels; ++out) {
    if (out == first + block) {
      first = out;
      block = std::min(is_conv ? kernel.conv_block : kernel.dense_block,
                       static_cast<int>(std::bit_floor(static_cast<unsigned>(channels - first))));
    }
    const float scale =
        pack_channel(model.weights(index).subspan(out * fan_in, fan_in), input_scales, input, block,
                     &packed.weights[first * channel_bytes + (out - first) * kGroup]);
    packed.scale[out] = scale / output_scale(out);
    packed.bias[out] = model.bias(index)[out] / output_scale(out);
    if (layer.add) packed.added_scale[out] = scales[*layer.add][out] / output_scale(out);
  }
  return packed;
}

}  // namespace orbital::int8
