#pragma once

#include <memory>
#include <span>
#include <vector>

#include "core/game.hpp"
#include "nn/architecture.hpp"

namespace orbital {

struct Quantisation {
  /// A hidden value is its integer, from 0 to 127, times `scales[tensor][channel]`.
  std::vector<std::vector<float>> scales;
  /// Measures how far int8's probabilities were from float's in calibration, from 0 to 1.
  float error = 0;
  /// Another program has changed the weights since the scales were found.
  bool is_stale = false;
  /// The weights are rounded so that AVX2 can sum in 16 bits: see `int8::kSpan`. Models from before
  /// this existed keep their rounding, and so their play.
  bool has_short_sums = false;
};

struct OnnxGraph;

/// Holds a checkpoint's network in plain memory.
struct Model {
  const Game* game;
  NetworkSize size;
  Architecture architecture;
  std::vector<float> parameters;
  Quantisation quantisation{};
  /// A user's own network is this graph, and then has no size, layers or parameters here.
  std::shared_ptr<const OnnxGraph> graph{};

  std::span<const float> weights(int layer) const {
    const ParameterSlot& slot = architecture.slot(layer);
    return std::span(parameters).subspan(slot.weights, slot.weight_count());
  }
  std::span<const float> table() const {
    return std::span(parameters).subspan(architecture.table_start());
  }
  std::span<const float> bias(int layer) const {
    const ParameterSlot& slot = architecture.slot(layer);
    return std::span(parameters).subspan(slot.bias, slot.end - slot.bias);
  }
};

enum class Initial {
  /// Each block starts as the identity and the heads near zero, so no normalisation is needed.
  ForTraining,
  /// Every layer has full-size weights and biases, so that tests and benchmarks exercise them all.
  FullSize,
};

/// The model is not yet calibrated.
Model random_model(const Game& game, const NetworkSize& size, std::uint64_t seed, Initial initial);

/// Makes a model read so many of its game's first planes. New ones get weights of zero, so a model
/// whose game has gained planes plays as before.
void set_plane_count(Model& model, int planes);

/// Does the same for a value of each layer's parameter, if they are those of fewer planes.
void widen_to_planes(const Architecture& architecture, std::vector<float>& values);

/// Copies one value for each layer's parameter of `from` to its place in `to`, whose layers of the
/// same names are at least as wide. Old outputs give new inputs zero weight.
void carry_over(const Architecture& from, std::span<const float> values, const Architecture& to,
                std::span<float> places);

/// Makes a deeper or wider network with the same answers, not yet calibrated. New blocks start as
/// the identity, and new channels unread (Chen, Goodfellow and Shlens 2016, "Net2Net").
Model grown(const Model& model, const NetworkSize& size, std::uint64_t seed);

/// Tells whether two games have the same planes of inputs and actions, on boards of any size.
bool differ_in_board_alone(const Game& one, const Game& other);

/// Moves the weights to another board size, without calibrating. Throws an InputError unless only
/// convolutions and pooling read the board.
Model on_other_board(Model model, const Game& game);

/// Throws an InputError, which says that `purpose` needs Orbital's layers, if the model is a graph.
void expect_layers(const Model& model, const std::string& purpose);

/// Throws an InputError unless a model of `own` can play `game`; warns if the options differ.
void expect_fits(const Game& own, const Game& game);
inline void expect_fits(const Model& model, const Game& game) { expect_fits(*model.game, game); }

}  // namespace orbital
