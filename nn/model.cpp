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
    double gain = 1;
    if (layer.add && !architecture.spreads(i)) gain = initial == Initial::FullSize ? 0.5 : 0;
    if (!layer.relu && initial == Initial::ForTraining) gain = 0.05;
    draw(slot.weights, slot.bias, gain * std::sqrt(6.0 / static_cast<double>(slot.fan_in())));
    if (initial == Initial::FullSize) draw(slot.bias, slot.end, 0.1);
  }
  return model;
}

void add_unread_planes(Model& model) {
  const Architecture& narrow = model.architecture;
  Architecture wide = narrow.with_layout(model.game->layout());
  std::vector<float> parameters(wide.parameter_count());
  for (int i = 0; i < wide.layer_count(); ++i) {
    const ParameterSlot& slot = wide.slot(i);
    if (slot.weight_shape.empty()) continue;
    // An output's weights run plane by plane, so the new ones come last.
    const std::size_t fan_in = narrow.slot(i).fan_in();
    for (int out = 0; out < wide.layers()[i].channels; ++out) {
      std::ranges::copy(model.weights(i).subspan(out * fan_in, fan_in),
                        &parameters[slot.weights + out * slot.fan_in()]);
    }
    std::ranges::copy(model.bias(i), &parameters[slot.bias]);
  }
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

bool can_play(const Game& trained_on, const Game& game) {
  return trained_on.info().name == game.info().name && trained_on.layout() == game.layout();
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
