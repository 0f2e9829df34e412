#include "nn/model.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "core/support/input_error.hpp"
#include "core/support/log.hpp"
#include "core/support/random.hpp"

namespace orbital {

Model random_model(const Game& game, const NetworkSize& size, std::uint64_t seed, Initial initial) {
  Model model{&game, size, residual_network(game.layout(), size), {}};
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
    draw(slot.weights, slot.bias, gain * std::sqrt(6.0 / static_cast<double>(slot.fan_in())));
    if (initial == Initial::FullSize) draw(slot.bias, slot.end, 0.1);
  }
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
      std::fill(std::ranges::copy(values.subspan(old.weights + out * old.fan_in(), old.fan_in()),
                                  row.begin())
                    .out,
                row.end(), 0);
      places[slot.bias + out] = values[old.bias + out];
    }
  }
}

Model grown(const Model& model, const NetworkSize& size, std::uint64_t seed) {
  Model larger = random_model(*model.game, size, seed, Initial::ForTraining);
  carry_over(model.architecture, model.parameters, larger.architecture, larger.parameters);
  return larger;
}

void add_unread_planes(Model& model) {
  Architecture wide = model.architecture.with_layout(model.game->layout());
  std::vector<float> parameters(wide.parameter_count());
  carry_over(model.architecture, model.parameters, wide, parameters);
  model.quantisation.scales[0].resize(wide.shape(0).channels, 1);
  model.parameters = std::move(parameters);
  model.architecture = std::move(wide);
}

Model on_other_board(Model model, const Game& game) {
  const Architecture& before = model.architecture;
  Layout resized = before.layout();
  resized.rows = game.layout().rows;
  resized.columns = game.layout().columns;
  resized.margin_range = game.layout().margin_range;
  const bool has_dense_board = std::ranges::any_of(before.layers(), [&](const Layer& layer) {
    return layer.kind == Layer::Kind::Dense && before.shape(layer.input).on_board;
  });
  if (has_dense_board || resized != game.layout()) {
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
