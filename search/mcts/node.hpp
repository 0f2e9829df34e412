#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <tuple>

#include "core/state.hpp"
#include "core/support/spin_lock.hpp"
#include "core/value.hpp"

namespace orbital {

/// Holds an outcome that best play is known to reach.
struct Proof {
  bool known = false;
  std::int8_t for_white = 0;
  std::uint16_t steps = 0;  ///< Counts the steps to the end of the game.

  static Proof of(const Result& result) {
    return {true, static_cast<std::int8_t>(result.value_for(Side::White)), 0};
  }
  /// Gives 1, 0 or -1, and 0 when nothing is proven.
  int outcome(Side side) const { return side == Side::White ? for_white : -for_white; }
  bool wins(Side side) const { return outcome(side) > 0; }
  bool loses(Side side) const { return outcome(side) < 0; }

  /// Higher is better for `side`: quick wins, slow wins, draws and unknowns, slow and quick losses.
  int rank(Side side) const { return outcome(side) * (UINT16_MAX + 1 - steps); }
};

/// A margin of the whole range adds this to a value, where a win is 1 and a draw 0.
inline constexpr float kMarginWeight = 0.5F;

struct Estimate {
  WhiteWdl wdl;
  Proof proof{};
  float margin = 0;  ///< White's lead is in the units of `State::margin_share`.

  static Estimate of_end(const State& state) {
    return {for_white(*state.result()), Proof::of(*state.result()), state.margin_share()};
  }

  float value(Side side) const { return signed_for(side, wdl.value() + kMarginWeight * margin); }
  /// Orders as `Proof::rank` does, but the margin counts before the speed.
  auto rank(Side side) const {
    const int outcome = proof.outcome(side);
    return std::tuple(outcome, outcome == 0 ? 0 : signed_for(side, margin), proof.rank(side));
  }
};

/// Indexes the tree's slots. The root is nobody's child, so its 0 also means "no child".
using NodeId = std::uint32_t;
inline constexpr NodeId kRoot = 0;
inline constexpr NodeId kNoChild = 0;

/// An edge is one step. It holds its child's statistics, so that selection reads one run of memory.
struct Edge {
  Estimate estimate;
  float prior = 0;
  std::uint32_t visits = 0;
  NodeId child = kNoChild;
  Action action = 0;
  std::uint16_t pending = 0;  ///< Counts the simulations in flight, for the virtual loss.

  float value(Side side) const { return estimate.value(side); }
};

/// A node's edges follow it in memory, and its lock guards them all.
struct Node {
  enum class Stage : std::uint8_t { NeedsEvaluation, BeingEvaluated, Ready };

  SpinLock lock;
  Side mover = Side::White;
  Stage stage = Stage::NeedsEvaluation;
  /// A proven or forced position is ready without an evaluation.
  bool evaluated = false;
  /// Where a margin counts, one win does not prove the node: another step may win by more.
  bool counts_margin = false;
  std::uint16_t edge_count = 0;
  std::uint32_t visits = 0;
  Proof proof;
  WhiteWdl evaluation;
  float evaluated_margin = 0;
  std::uint32_t moved_link = 0;  ///< Only `Tree::reroot` uses it.

  std::span<Edge> edges() { return {reinterpret_cast<Edge*>(this + 1), edge_count}; }
  std::span<const Edge> edges() const {
    return {reinterpret_cast<const Edge*>(this + 1), edge_count};
  }

  Estimate own_estimate() const { return {evaluation, {}, evaluated_margin}; }

  /// An edge is open if it is unproven, or if its proven draw or margin may yet be the best choice.
  bool is_open(const Edge& edge) const {
    const Proof& known = edge.estimate.proof;
    return !known.known || ((known.for_white == 0 || counts_margin) && !proof.known);
  }
  int open_edges() const;
  /// Returns null if none is proven.
  const Edge* best_proven_edge() const;

  /// Proves the node if every step is proven, or if one wins and no margin counts.
  void update_proof();

  /// Averages the node's evaluation and its children, by visits. A child `gap` below the best
  /// counts about exp(-sharpness * gap) as much, since the mover would avoid it. Nothing
  /// accumulates, so a proven loss stops counting at once. The best proven step is a lower bound.
  Estimate estimate(float sharpness) const;
};

static_assert(sizeof(Node) == sizeof(Edge), "the tree is counted in slots of one size");

}  // namespace orbital
