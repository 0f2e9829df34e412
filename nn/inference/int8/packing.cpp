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

/// Weights whose sizes add up to no more than this keep a sum within 16 bits.
constexpr int kShortWeightSum = INT16_MAX / kLargestValue;

/// Gives the least scale at which `count` weights still do so after rounding. `sizes` sums those of
/// one sign.
float scale_for_short_sum(float sizes, int count) {
  return sizes / (kShortWeightSum - static_cast<float>(count + 1) / 2);
}

/// Gives the least scale at which no 16-bit sum of a span overflows.
float scale_for_spans(std::span<const float> weights) {
  float largest = 0;
  for (std::size_t first = 0; first < weights.size(); first += std::size_t{kSpan} * kGroup) {
    std::array<float, 4> sizes{};
    for (int i = 0; i < kSpan * kGroup; ++i)
      sizes[i % kGroup / 2 + (weights[first + i] < 0 ? 2 : 0)] += std::abs(weights[first + i]);
    largest = std::max(largest, std::ranges::max(sizes));
  }
  return scale_for_short_sum(largest, 2 * kSpan);
}

/// Quantises one channel's filter into `packed`, whose taps lie `stride` apart. Returns its scale.
float pack_filter(std::span<const float> weights, int stride, std::int16_t* packed) {
  std::array<float, 2> sizes{};
  for (const float weight : weights) sizes[weight < 0 ? 1 : 0] += std::abs(weight);
  const float scale = scale_for_short_sum(std::ranges::max(sizes), kMostTaps);
  if (!std::isnormal(scale)) return 0;
  for (int tap = 0; tap < kMostTaps; ++tap)
    packed[tap * stride] = static_cast<std::int16_t>(std::rint(weights[tap] / scale));
  return scale;
}

/// Quantises one output channel's weights into their block, and returns their scale. A "place" is a
/// tap of a convolution, or a cell of a dense layer's input.
float pack_channel(std::span<const float> weights, const std::vector<float>& input_scales,
                   const Spacing& input, const PackedLayer& layer, int block_size,
                   std::int8_t* packed) {
  const std::size_t places = weights.size() / input_scales.size();
  std::vector<float> folded(layer.weights.size() / layer.scale.size());
  float largest = 0;
  for (std::size_t channel = 0; channel < input_scales.size(); ++channel) {
    for (std::size_t place = 0; place < places; ++place) {
      const float weight = weights[channel * places + place] * input_scales[channel];
      folded[place * input.cell + channel * input.channel] = weight;
      largest = std::max(largest, std::abs(weight));
    }
  }
  const float scale =
      std::max(largest / kLargestValue, layer.has_short_sums ? scale_for_spans(folded) : 0);
  if (!std::isnormal(scale)) return 0;
  for (std::size_t in = 0; in < folded.size(); ++in) {
    packed[in / kGroup * block_size * kGroup + in % kGroup] =
        static_cast<std::int8_t>(std::rint(folded[in] / scale));
  }
  return scale;
}

/// A layer's sum is divided by this before it is rounded, and perhaps squared first.
float output_scale(const Model& model, int index, int out) {
  if (!model.architecture.is_hidden(index + 1)) return 1;
  const float scale = model.quantisation.scales[index + 1][out];
  return model.architecture.layers()[index].squared ? std::sqrt(scale) : scale;
}

}  // namespace

Spacing spacing_of(const Architecture& architecture, int tensor) {
  const TensorShape& shape = architecture.shape(tensor);
  const int multiple = tensor == 0 ? kGroup : kChannelMultiple;
  const auto padded = [&](int count) { return (count + multiple - 1) / multiple * multiple; };
  if (tensor == 0 && !architecture.reads_input_by_cell()) {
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

  PackedLayer packed;
  packed.scale.resize(channels);
  if (layer.kind == Layer::Kind::Pool) {
    for (int out = 0; out < layer.channels; ++out) {
      packed.scale[out] =
          input_scales[out] / static_cast<float>(input_cells) / output_scale(model, index, out);
    }
    return packed;
  }

  const bool is_conv = layer.convolves();
  const bool is_depthwise = layer.kind == Layer::Kind::Depthwise;
  const Spacing input = spacing_of(architecture, layer.input);
  packed.groups = (is_conv ? input.cell : input.size) / kGroup;
  if (layer.kind == Layer::Kind::Conv)
    packed.tiles = plan_tiles(architecture, layer, kernel.tile_cells);
  for (int i = 0; is_depthwise && i < input_cells * kMostTaps; ++i) {
    const std::optional<int> source = architecture.tap_source(i / kMostTaps, i % kMostTaps, 3);
    packed.tap_offsets.push_back(source.value_or(input_cells) * channels);
  }
  const auto channel_bytes = static_cast<std::size_t>(layer.taps()) * packed.groups * kGroup;
  packed.has_short_sums = model.quantisation.has_short_sums && layer.input != 0;
  packed.weights.resize(is_depthwise ? 0 : channels * channel_bytes);
  packed.filters.resize(is_depthwise ? channels * kMostTaps : 0);
  packed.bias.resize(channels);
  packed.added_scale.resize(channels);
  const std::size_t fan_in = architecture.slot(index).fan_in();
  for (int out = 0, first = 0, block = 0; out < layer.channels; ++out) {
    if (out == first + block) {
      first = out;
      block = std::min(is_conv ? kernel.conv_block : kernel.dense_block,
                       static_cast<int>(std::bit_floor(static_cast<unsigned>(channels - first))));
    }
    const std::span<const float> weights = model.weights(index).subspan(out * fan_in, fan_in);
    const float scale =
        is_depthwise
            ? pack_filter(weights, channels, &packed.filters[out]) * input_scales[out]
            : pack_channel(weights, input_scales, input, packed, block,
                           &packed.weights[first * channel_bytes + (out - first) * kGroup]);
    packed.scale[out] = scale / output_scale(model, index, out);
    packed.bias[out] = model.bias(index)[out] / output_scale(model, index, out);
    if (layer.add)
      packed.added_scale[out] = scales[*layer.add][out] / output_scale(model, index, out);
  }
  return packed;
}

PackedTable pack_table(const Model& model) {
  const Architecture& architecture = model.architecture;
  const std::span<const float> table = model.table();
  if (table.empty()) return {};
  const std::size_t channels = architecture.patterns().channels;
  const int lookups = architecture.pattern_index().lookups() / architecture.shape(1).cells;
  // A sum of all the rows that an output looks up must fit in 16 bits.
  const auto top = static_cast<float>(std::min(kLargestValue, INT16_MAX / lookups));
  PackedTable packed{Aligned<std::int8_t>(table.size()),
                     Aligned<float>(spacing_of(architecture, 1).cell)};
  std::vector<float> factors(channels, 1e-20F);
  for (std::size_t first = 0; first < table.size(); first += channels) {
    for (std::size_t c = 0; c < channels; ++c)
      factors[c] = std::max(factors[c], std::abs(table[first + c]));
  }
  // A channel is added to its images, so they share a scale.
  const std::vector<int> sources =
      architecture.patterns().group.sources(static_cast<int>(channels));
  for (std::size_t i = 0; i < sources.size(); ++i)
    factors[i % channels] = std::max(factors[i % channels], factors[sources[i]]);
  for (std::size_t c = 0; c < channels; ++c) {
    packed.scale[c] = factors[c] / top / output_scale(model, 0, static_cast<int>(c));
    factors[c] = top / factors[c];
  }
  // Adding so much rounds to the nearest whole number, in a loop that can use vectors.
  constexpr float kRounder = 3 << 22;
  for (std::size_t first = 0; first < table.size(); first += channels) {
    std::int8_t* __restrict row = &packed.rows[first];
    for (std::size_t c = 0; c < channels; ++c)
      row[c] = static_cast<std::int8_t>(table[first + c] * factors[c] + kRounder - kRounder);
  }
  return packed;
}

}  // namespace orbital::int8
