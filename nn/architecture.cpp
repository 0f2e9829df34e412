#include "nn/architecture.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "core/support/input_error.hpp"
#include "core/support/text.hpp"

namespace orbital {
namespace {

constexpr std::size_t kMostLayers = 256;
constexpr int kMostChannels = 65'535;
constexpr int kValueChannels = 32;
constexpr int kValueHidden = 64;

}  // namespace

const std::vector<std::string>& network_kind_names() {
  static const std::vector<std::string> names{"conv", "dense", "light", "depthwise"};
  return names;
}

const std::vector<std::string>& activation_names() {
  static const std::vector<std::string> names{"relu", "squared"};
  return names;
}

Architecture::Architecture(Layout layout, std::vector<Layer> layers, std::vector<int> policy,
                           int value, ExtraHeads heads, Patterns patterns)
    : layout_(std::move(layout)),
      layers_(std::move(layers)),
      policy_(std::move(policy)),
      value_(value),
      heads_(heads),
      patterns_(std::move(patterns)),
      shapes_{{layout_.plane_count(), layout_.cells(), true}} {
  if (layers_.empty() || layers_.size() > kMostLayers) {
    throw InputError(fmt::format("a network has 1 to {} layers", kMostLayers));
  }
  for (const Layer& layer : layers_) place(layer);
  if (patterns_.planes != 0) place_table();
  check_outputs();
}

bool Architecture::reads_input_by_cell() const {
  return std::ranges::any_of(layers_, [](const Layer& layer) {
    return layer.input == 0 && layer.kind != Layer::Kind::Dense;
  });
}

void Architecture::place_table() {
  const Layer& first = layers_[0];
  if (first.kind == Layer::Kind::Pool || first.kind == Layer::Kind::Depthwise ||
      patterns_.channels < 1 || patterns_.channels > first.channels ||
      patterns_.channels % patterns_.channel_multiple() != 0) {
    throw InputError(
        fmt::format("patterns are added to a multiple of {} of the first layer's channels",
                    patterns_.channel_multiple()));
  }
  pattern_index_ = PatternIndex(layout_, patterns_, first.convolves());
  if (pattern_index_.rows() == 0) throw InputError("no pattern fits on this board");
  const std::size_t size = std::size_t(pattern_index_.rows()) * patterns_.channels;
  tensors_.push_back({"patterns.weight",
                      {pattern_index_.rows(), patterns_.channels},
                      table_start(),
                      table_start() + size});
}

bool Architecture::is_hidden(int tensor) const {
  if (tensor < 0 || tensor >= std::ssize(shapes_)) return false;
  return tensor == 0 || layers_[tensor - 1].relu || layers_[tensor - 1].kind == Layer::Kind::Pool;
}

void Architecture::place(const Layer& layer) {
  const auto require = [&](bool holds, const char* rule) {
    if (!holds) throw InputError(fmt::format("layer {} {}", quote(layer.name), rule));
  };
  require(std::ranges::count(layers_, layer.name, &Layer::name) == 1, "is named twice");
  require(is_hidden(layer.input), "must read the input or an earlier hidden layer");
  require(layer.channels >= 1 && layer.channels <= kMostChannels, "must have 1 to 65,535 channels");
  require(!layer.squared || (layer.relu && layer.kind != Layer::Kind::Pool),
          "has no ReLU to square");
  const TensorShape in = shapes_[layer.input];
  const bool is_conv = layer.convolves();
  const bool is_depthwise = layer.kind == Layer::Kind::Depthwise;
  require(!is_depthwise || (layer.kernel == 3 && layer.input > 0 && layer.channels == in.channels),
          "must filter each channel of a hidden layer with a kernel of 3");
  require(layer.kernel == 1 || (is_conv && layer.kernel == 3), "has a kernel other than 1 or 3");
  require(layer.kind == Layer::Kind::Dense || in.on_board, "must read a board");
  const TensorShape out{layer.channels, is_conv ? in.cells : 1, is_conv};
  const auto can_add = [&](int tensor) {
    return tensor > 0 && is_hidden(tensor) &&
           (shapes_[tensor] == out || shapes_[tensor] == TensorShape{out.channels});
  };
  require(!layer.add || can_add(*layer.add), "must add an earlier hidden layer of its own shape");

  ParameterSlot slot;
  slot.weights = slot.bias = slot.end = slots_.empty() ? 0 : slots_.back().end;
  if (layer.kind == Layer::Kind::Pool) {
    require(layer.input > 0 && layer.channels == in.channels && !layer.add,
            "must keep the channels of a hidden layer, and add nothing");
  } else {
    slot.weight_shape = {layer.channels, is_depthwise ? 1 : is_conv ? in.channels : in.size()};
    slot.bias += slot.weight_shape[0] * slot.weight_shape[1] * layer.taps();
    slot.end = slot.bias + layer.channels;
    if (is_conv) slot.weight_shape.insert(slot.weight_shape.end(), 2, layer.kernel);
    tensors_.push_back({layer.name + ".weight", slot.weight_shape, slot.weights, slot.bias});
    tensors_.push_back({layer.name + ".bias", {layer.channels}, slot.bias, slot.end});
  }
  shapes_.push_back(out);
  slots_.push_back(std::move(slot));
}

void Architecture::check_outputs() const {
  const auto output_size = [&](int tensor) -> std::int64_t {
    if (tensor < 1 || tensor > layer_count() || is_hidden(tensor)) {
      throw InputError("a network's outputs must be layers without ReLU");
    }
    return shapes_[tensor].size();
  };
  std::int64_t actions = 0;
  for (const int tensor : policy_) actions += output_size(tensor);
  if (actions != layout_.actions() || output_size(value_) != 3) {
    throw InputError(
        fmt::format("the network must give {} policy and 3 value logits, not {} and {}",
                    layout_.actions(), actions, output_size(value_)));
  }
  if ((heads_.margin && (!layout_.has_margin() || output_size(*heads_.margin) != 1)) ||
      (heads_.cells &&
       output_size(*heads_.cells) != layout_.cell_target_count() * layout_.cells()) ||
      (heads_.cells && (heads_.cells == heads_.margin || heads_.cells == value_ ||
                        std::ranges::count(policy_, *heads_.cells) > 0))) {
    throw InputError("the network's margin or cell targets are not its game's");
  }
}

std::int64_t Architecture::multiply_adds() const {
  std::int64_t total = 0;
  for (int i = 0; i < layer_count(); ++i) total += slots_[i].weight_count() * shapes_[i + 1].cells;
  return total;
}

std::optional<int> Architecture::tap_source(int cell, int tap, int kernel) const {
  return moved_cell(layout_, cell, {tap / kernel - kernel / 2, tap % kernel - kernel / 2});
}

Architecture residual_network(const Game& game, const NetworkSize& size) {
  const Layout& layout = game.layout();
  using enum Layer::Kind;
  std::vector<Layer> layers;
  const auto add = [&](Layer layer) {
    layers.push_back(std::move(layer));
    return static_cast<int>(layers.size());
  };
  const auto output = [&](const char* name, Layer::Kind kind, int input, std::size_t channels) {
    return add({name, kind, input, static_cast<int>(channels), 1, std::nullopt, false});
  };
  const bool is_conv = size.kind != NetworkKind::Dense;
  const bool is_depthwise = size.kind == NetworkKind::Depthwise;
  const Layer::Kind kind = is_conv ? Conv : Dense;
  const int first_kernel = is_conv ? 3 : 1;
  const int kernel = size.kind == NetworkKind::Conv ? 3 : 1;

  int trunk = add({"stem", kind, 0, size.channels, kernel});
  for (int block = 1; block <= size.blocks; ++block) {
    // Wu 2019, "Accelerating self-play learning in Go": the board's mean shifts each cell's
    // channels.
    std::optional<int> global;
    if (is_conv && size.pooling > 0 && block % size.pooling == 0) {
      global = add(
          {fmt::format("block{}_pool", block), Pool, trunk, size.channels, 1, std::nullopt, false});
      global = add({fmt::format("block{}_global", block), Dense, *global, size.channels});
    }
    const int inner = add({fmt::format("block{}a", block), is_depthwise ? Depthwise : kind, trunk,
                           size.channels, first_kernel, global});
    layers.back().squared = size.activation == Activation::Squared;
    trunk = add({fmt::format("block{}b", block), kind, inner, size.channels, kernel, trunk});
  }

  int summary = trunk;
  if (is_conv) {
    if (!is_depthwise) summary = add({"value_features", Conv, trunk, kValueChannels});
    summary =
        add({"value_pool", Pool, summary, layers[summary - 1].channels, 1, std::nullopt, false});
  }
  summary = add({"value_hidden", Dense, summary, kValueHidden});
  const int value = output("value", Dense, summary, 3);

  std::vector<int> policy;
  if (!is_conv) policy.push_back(output("policy", Dense, trunk, layout.actions()));
  if (is_conv && !layout.action_planes.empty()) {
    policy.push_back(output("policy", Conv, trunk, layout.action_planes.size()));
  }
  if (is_conv && !layout.extra_actions.empty()) {
    policy.push_back(output("policy_extra", Dense, summary, layout.extra_actions.size()));
  }
  ExtraHeads heads;
  if (layout.has_margin()) heads.margin = output("margin", Dense, summary, 1);
  if (!layout.cell_targets.empty()) {
    heads.cells =
        output("cells", kind, trunk, layout.cell_targets.size() * (is_conv ? 1 : layout.cells()));
  }
  return {layout,
          std::move(layers),
          std::move(policy),
          value,
          heads,
          usual_patterns(layout, size.patterns, size.channels, is_conv,
                         size.is_symmetric() ? group_of(tied_symmetries(game)) : SymmetryGroup())};
}

}  // namespace orbital
