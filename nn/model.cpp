#include "nn/model.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "core/support/input_error.hpp"
#include "core/support/log.hpp"
#include "core/support/random.hpp"
#include "nn/ties.hpp"

namespace orbital {
namespace {

void carry_table_over(const Model& model, const Architecture& to, std::span<float> places) {
  const std::size_t channels = model.architecture.patterns().channels;
  for (int row = 0; row < model.architecture.pattern_index().rows(); ++row) {
    std::ranges::copy(model.table().subspan(row * channels, channels),
                      &places[to.table_start() + std::size_t(row) * to.patterns().channels]);
  }
}

}  // namespace

Model random_model(const Game& game, const NetworkSize& size, std::uint64_t seed, Initial initial) {
  Model model{&game, size, residual_network(game, size), {}};
  const Architecture& architecture = model.architecture;
  model.parameters.resize(architecture.parameter_count());
  Random random(seed);
  const auto draw = [&](std::size_t first, std::size_t end, double bound) {
    for (std::size_t i = first; i < end; ++i) {
      model.parameters[i] = static_cast<float>(bound * (2 * random.uniform() - 1));
    }
  };
  for (int i = 0; i < architecture.layer_count(); ++i) {
    const Layer& layer = architecture.layers()[i];
    const ParameterSlot& slot = architecture.slot(i);
    if (layer.kind == Layer::Kind::Pool) continue;
    double gain = layer.squared ? 0.6 : 1;  // At 0.6, few sums reach the clip.
    if (layer.add && !architecture.spreads(i)) gain = initial == Initial::FullSize ? 0.5 : 0;
    if (!layer.relu && initial == Initial::ForTraining) gain = 0.05;
    if (layer.kind == Layer::Kind::Depthwise) gain *= 0.5;
    draw(slot.weights, slot.bias, gain * std::sqrt(6.0 / static_cast<double>(slot.fan_in())));
    if (initial == Initial::FullSize) draw(slot.bias, slot.end, 0.1);
    // A filter begins near the identity, or else the ReLU would silence half of its channels.
    for (int c = 0; c < layer.channels && layer.kind == Layer::Kind::Depthwise; ++c)
      model.parameters[slot.weights + c * layer.taps() + layer.taps() / 2] += 0.5F;
  }
  if (initial == Initial::FullSize) draw(architecture.table_start(), model.parameters.size(), 0.1);
  const std::vector<std::int32_t> ties = tied_parameters(model);
  for (std::size_t i = 0; i < ties.size(); ++i) model.parameters[i] = model.parameters[ties[i]];
  return model;
}

void carry_over(const Architecture& from, std::span<const float> values, const Architecture& to,
                std::span<float> places) {
  for (int i = 0; i < from.layer_count(); ++i) {
    const ParameterSlot& old = from.slot(i);
    if (old.weight_shape.empty()) continue;
    const auto namesake = std::ranges::find(to.layers(), from.layers()[i].name, &Layer::name);
    if (namesake == to.layers().end() || namesake->channels < from.layers()[i].channels)
      throw InputError("the layer " + quote(from.layers()[i].name) +
                       " has no place in the new network");
    const ParameterSlot& slot = to.slot(static_cast<int>(namesake - to.layers().begin()));
    // An output's weights run channel by channel, so the new ones come last.
    for (int out = 0; out < from.layers()[i].channels; ++out) {
      const std::span<float> row =
          places.subspan(slot.weights + out * slot.fan_in(), slot.fan_in());
      const std::size_t shared = std::min(old.fan_in(), slot.fan_in());
      std::ranges::fill(row, 0);
      std::ranges::copy(values.subspan(old.weights + out * old.fan_in(), shared), row.begin());
      places[slot.bias + out] = values[old.bias + out];
    }
  }
}

Model grown(const Model& model, const NetworkSize& size, std::uint64_t seed) {
  Model larger = random_model(*model.game, size, seed, Initial::ForTraining);
  carry_over(model.architecture, model.parameters, larger.architecture, larger.parameters);
  carry_table_over(model, larger.architecture, larger.parameters);
  return larger;
}

void set_plane_count(Model& model, int planes) {
  Layout layout = model.game->layout();
  layout.planes.resize(planes);
  Architecture changed = model.architecture.with_layout(std::move(layout));
  std::vector<float> parameters(changed.parameter_count());
  carry_over(model.architecture, model.parameters, changed, parameters);
  carry_table_over(model, changed, parameters);
  model.quantisation.scales[0].resize(changed.shape(0).channels, 1);
  model.parameters = std::move(parameters);
  model.architecture = std::move(changed);
}

void widen_to_planes(const Architecture& architecture, std::vector<float>& values) {
  Layout layout = architecture.layout();
  while (values.size() < architecture.table_start() &&
         layout.plane_count() > std::max(1, architecture.patterns().planes)) {
    layout.planes.pop_back();
    const Architecture narrow = architecture.with_layout(layout);
    if (narrow.table_start() != values.size()) continue;
    const std::vector<float> old =
        std::exchange(values, std::vector<float>(architecture.table_start()));
    carry_over(narrow, old, architecture, values);
  }
}

bool differ_in_board_alone(const Game& one, const Game& other) {
  Layout resized = one.layout();
  resized.rows = other.layout().rows;
  resized.columns = other.layout().columns;
  resized.margin_range = other.layout().margin_range;
  return one.info().name == other.info().name && resized == other.layout();
}

Model on_other_board(Model model, const Game& game) {
  const Architecture& before = model.architecture;
  const Layout& resized = game.layout();
  const bool has_dense_board = std::ranges::any_of(before.layers(), [&](const Layer& layer) {
    return layer.kind == Layer::Kind::Dense && before.shape(layer.input).on_board;
  });
  if (has_dense_board || !differ_in_board_alone(*model.game, game) ||
      before.with_layout(resized).parameter_count() != before.parameter_count()) {
    throw InputError(
        fmt::format("the model plays {}, whose inputs and actions differ from {}'s; only "
                    "convolutions over the same planes move to another board",
                    model.game->name(), game.name()));
  }
  model.architecture = before.with_layout(resized);
  model.game = &game;
  return model;
}

void expect_layers(const Model& model, const std::string& purpose) {
  if (model.graph)
    throw InputError(purpose + " needs Orbital's built-in network, but this one is an ONNX graph");
}

void expect_fits(const Game& own, const Game& game) {
  if (&own == &game) return;
  if (own.info().name != game.info().name) {
    throw InputError(
        fmt::format("the model is of another game: it plays {}, not {}", own.name(), game.name()));
  }
  if (!can_play(own, game)) {
    throw InputError(fmt::format("the model plays {}, whose inputs and actions differ from {}'s",
                                 own.name(), game.name()));
  }
  warn(fmt::format("the model was trained on {}, and now plays {}", own.name(), game.name()));
}

}  // namespace orbital
