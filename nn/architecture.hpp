#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/encoding.hpp"
#include "nn/patterns.hpp"

namespace orbital {

enum class NetworkKind {
  Conv,
  Dense,
  /// Only the first convolution of each block is 3x3, which pays for twice the channels.
  Light,
  /// A block filters each channel by itself, and then mixes them in a 1x1 convolution (Howard et
  /// al. 2017, "MobileNets").
  Depthwise,
};

/// `NetworkKind` indexes the names.
const std::vector<std::string>& network_kind_names();

/// Applies to the first layer of each block.
enum class Activation {
  Relu,
  /// The ReLU is clipped at `kSquaredClip`, then squared. A square holds products of its inputs,
  /// such as "this piece and that one", which ReLUs need many channels for (So et al. 2021,
  /// "Primer"). The clip keeps a deep tower finite, and int8's resolution fine.
  Squared,
};
inline constexpr float kSquaredClip = 2;

/// `Activation` indexes the names.
const std::vector<std::string>& activation_names();

struct NetworkSize {
  NetworkKind kind = NetworkKind::Dense;
  int blocks = 0;
  int channels = 0;
  /// Every so many blocks of convolutions have global pooling. With 0, none has.
  int pooling = 0;
  Activation activation = Activation::Relu;
  /// The first layer looks up patterns of this many planes: see `Patterns`.
  int patterns = 0;
  /// Only a dense network heeds this: see `SymmetryGroup`.
  bool ties_symmetries = false;

  bool is_symmetric() const { return ties_symmetries && kind == NetworkKind::Dense; }
  bool operator==(const NetworkSize&) const = default;
  bool can_grow_to(const NetworkSize& other) const {
    return kind == other.kind && pooling == other.pooling && activation == other.activation &&
           patterns == other.patterns && ties_symmetries == other.ties_symmetries &&
           blocks <= other.blocks && channels <= other.channels;
  }
};

/// A layer applies its operation, then an optional add, then an optional ReLU. Tensors are
/// numbered: 0 is the input, and layer `i` makes tensor `i + 1`.
struct Layer {
  enum class Kind { Conv, Dense, Pool, Depthwise };

  std::string name;
  Kind kind = Kind::Dense;
  int input = 0;
  int channels = 0;
  int kernel = 1;  ///< A convolution's kernel is 1 or 3 wide, and a depthwise one's 3.
  /// The added tensor has the output's shape, or has no cells and is added to every cell.
  std::optional<int> add{};
  bool relu = true;
  /// Makes the ReLU `Activation::Squared`.
  bool squared = false;

  bool convolves() const { return kind == Kind::Conv || kind == Kind::Depthwise; }
  int taps() const { return kernel * kernel; }
  bool operator==(const Layer&) const = default;
};

struct TensorShape {
  int channels = 0;
  int cells = 1;  ///< A dense or a pooling layer gives 1.
  bool on_board = false;

  int size() const { return channels * cells; }
  bool operator==(const TensorShape&) const = default;
};

/// Says where a layer's parameters lie among all of a network's. Weights are in PyTorch's order:
/// [out, in, row, column] for a convolution, and [out, in channel x cell] for a dense layer.
struct ParameterSlot {
  std::vector<std::int64_t> weight_shape;  ///< A pooling layer's is empty.
  std::size_t weights = 0;
  std::size_t bias = 0;
  std::size_t end = 0;

  std::size_t weight_count() const { return bias - weights; }
  std::size_t fan_in() const { return weight_count() / (end - bias); }
};

/// A layer's weights or its bias, under its name in a checkpoint.
struct NamedTensor {
  std::string name;
  std::vector<std::int64_t> shape;
  std::size_t first = 0;
  std::size_t end = 0;
};

/// Only some games' networks give these tensors.
struct ExtraHeads {
  /// Predicts the mover's final margin, as a share of the layout's range.
  std::optional<int> margin{};
  /// Holds the logits of the cell targets, which a search does not need.
  std::optional<int> cells{};
};

/// A network is a list of layers. The learner, each back end and each exporter walk this list, so a
/// new architecture is a new list.
class Architecture {
 public:
  /// `policy` names the tensors that, flattened and joined, are the policy logits; `value` the one
  /// with the win, draw and loss logits. Throws an InputError if the parts do not fit together.
  Architecture(Layout layout, std::vector<Layer> layers, std::vector<int> policy, int value,
               ExtraHeads heads = {}, Patterns patterns = {});

  /// Has no layers. It belongs to a model whose network is an ONNX graph.
  explicit Architecture(Layout layout) : layout_(std::move(layout)) {}

  Architecture with_layout(Layout layout) const {
    return {std::move(layout), layers_, policy_, value_, heads_, patterns_};
  }

  const Layout& layout() const { return layout_; }
  const std::vector<Layer>& layers() const { return layers_; }
  const std::vector<int>& policy() const { return policy_; }
  int value() const { return value_; }
  const ExtraHeads& heads() const { return heads_; }
  /// The rows of these patterns are added to the first layer, before its ReLU.
  const Patterns& patterns() const { return patterns_; }
  const PatternIndex& pattern_index() const { return pattern_index_; }

  int layer_count() const { return static_cast<int>(layers_.size()); }
  const TensorShape& shape(int tensor) const { return shapes_[tensor]; }
  const ParameterSlot& slot(int layer) const { return slots_[layer]; }
  /// Layers may read only hidden tensors, which are never negative, as int8 needs.
  bool is_hidden(int tensor) const;
  /// Tells whether the layer's added tensor is broadcast to every cell.
  bool spreads(int layer) const {
    return layers_[layer].add && shapes_[*layers_[layer].add] != shapes_[layer + 1];
  }
  bool is_needed_by_search(int layer) const { return layer + 1 != heads_.cells; }
  /// Tells whether any layer but a dense one reads the input.
  bool reads_input_by_cell() const;
  /// Lists them in the order of the parameters.
  const std::vector<NamedTensor>& tensors() const { return tensors_; }
  std::size_t parameter_count() const { return tensors_.empty() ? 0 : tensors_.back().end; }
  /// The patterns' table, as [row, channel], follows the parameters of all layers.
  std::size_t table_start() const { return slots_.empty() ? 0 : slots_.back().end; }
  std::int64_t multiply_adds() const;

  /// A tap is one place in a kernel. Gives the cell that it reads, or nothing off the board.
  std::optional<int> tap_source(int cell, int tap, int kernel) const;

 private:
  void place(const Layer& layer);
  void place_table();
  void check_outputs() const;

  Layout layout_;
  std::vector<Layer> layers_;
  std::vector<int> policy_;
  int value_ = 0;
  ExtraHeads heads_;
  Patterns patterns_;
  PatternIndex pattern_index_;
  std::vector<TensorShape> shapes_;
  std::vector<ParameterSlot> slots_;
  std::vector<NamedTensor> tensors_;
};

/// Builds a residual tower with a policy head, a value head and the layout's extra heads.
Architecture residual_network(const Game& game, const NetworkSize& size);

}  // namespace orbital
