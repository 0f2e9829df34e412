#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <tuple>

#include "core/state.hpp"
#include "core/support/spin_lock.hpp"
#include "core/value.hpp"

namespace orbital {

/// An outcome that best play is known to reach.
struct Proof {
  bool known = false;
  std::int8_t for_white = 0;
  std::uint16_t steps = 0;  ///< Until the game ends.

  static Proof of(const Result& result) {
    return {true, static_cast<std::int8_t>(result.value_for(Side::White)), 0};
  }
  /// 1, 0 or -1; 0 too when nothing is known.
  int outcome(Side side) const { return side == Side::White ? for_white : -for_white; }
  bool wins(Side side) const { return outcome(side) > 0; }
  bool loses(Side side) const { return outcome(side) < 0; }

  /// Higher is better for `side`: quick wins, slow wins, draws and unknowns, slow and quick losses.
  int rank(Side side) const { return outcome(side) * (UINT16_MAX + 1 - steps); }
};

/// The worth of a margin of the whole range, where a win is worth 1 more than a draw.
inline constexpr float kMarginWeight = 0.5F;

/// What the search holds of a position.
struct Estimate {
  WhiteWdl wdl;
  Proof proof{};
  float margin = 0;  ///< White's, as in `State::margin_share`.

  static Estimate of_end(const State& state) {
    return {for_white(*state.result()), Proof::of(*state.result()), state.margin_share()};
  }

  float value(Side side) const { return signed_for(side, wdl.value() + kMarginWeight * margin); }
  /// As `Proof::rank`, but the margin counts before the speed.
  auto rank(Side side) const {
    const int outcome = proof.outcome(side);
    return std::tuple(outcome, outcome == 0 ? 0 : signed_for(side, margin), proof.rank(side));
  }
};

/// A place in the tree's arena. The root is 0, so as a child that means "none".
using NodeId = std::uint32_t;
inline constexpr NodeId kRoot = 0;
inline constexpr NodeId kNoChild = 0;

/// One step. It holds its child's statistics, so that selection reads one run of memory.
struct Edge {
  Estimate estimate;
  float prior = 0;
  std::uint32_t visits = 0;
  NodeId child = kNoChild;
  Action action = 0;
  std::uint16_t pending = 0;  ///< Simulations on their way through: the virtual loss.

  float value(Side side) const { return estimate.value(side); }
};

/// A position with its history. Its edges follow it in memory, and its lock guards them all.
struct Node {
  enum class Stage : std::uint8_t { NeedsEvaluation, BeingEvaluated, Ready };

  SpinLock lock;
  Side mover = Side::White;
  Stage stage = Stage::NeedsEvaluation;
  /// False for a proven or forced position, which is ready without an evaluation.
  bool evaluated = false;
  /// Then a win does not prove the node, since another step may win by more.
  bool counts_margin = false;
  std::uint16_t edge_count = 0;
  std::uint32_t visits = 0;
  Proof proof;
  WhiteWdl evaluation;
  float evaluated_margin = 0;
  std::uint32_t moved_link = 0;  ///< Scratch for `Tree::reroot`.

  std::span<Edge> edges() { return {reinterpret_cast<Edge*>(this + 1), edge_count}; }
  std::span<const Edge> edges() const {
    return {reinterpret_cast<const Edge*>(this + 1), edge_count};
  }

  Estimate own_estimate() const { return {evaluation, {}, evaluated_margin}; }

  /// Whether the step is still worth a thought: it is not proven, or the other steps may not beat
  /// its proven draw or margin.
  bool is_open(const Edge& edge) const {
    const Proof& known = edge.estimate.proof;
    return !known.known || ((known.for_white == 0 || counts_margin) && !proof.known);
  }
  int open_edges() const;
  /// Null if none is proven.
  const Edge* best_proven_edge() const;

  /// Proves the node if every step is proven, or if one wins and no margin counts.
  void update_proof();

  /// The mean of the node's own evaluation and its children, by their visits. A child that is worse
  /// than the best by `gap` counts about exp(-sharpness * gap) as much, since the mover would not
  /// choose it. It is worked out anew each time, so a step that turns out to lose stops counting at
  /// once, and the best proven step is a floor.
  Estimate estimate(float sharpness) const;
};

static_assert(sizeof(Node) == sizeof(Edge), "the arena is counted in slots of one size");

}  // namespace orbital
