#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <tuple>

#include "core/state.hpp"
#include "core/support/spin_lock.hpp"
#include "core/value.hpp"

namespace orbital {

/// Holds an outcome that best play is known to reach.
struct Proof {
  /// A solver gives no length.
  static constexpr std::uint16_t kUnknownSteps = UINT16_MAX;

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

/// Gives a node's place in its `Tree`.
using NodeId = std::uint32_t;
inline constexpr NodeId kNoNode = 0;

/// An edge is a step that has been tried. It holds a copy of its child's estimate, so that
/// selection reads one run of memory.
struct Edge {
  Estimate estimate;
  float prior = 0;
  /// The child has more visits than this if other edges lead to it too.
  std::uint32_t visits = 0;
  NodeId child = kNoNode;
  Action action = 0;
  std::uint16_t pending = 0;  ///< Counts the simulations in flight, for the virtual loss.

  float value(Side side) const { return estimate.value(side); }
  bool has_value() const { return visits > 0 || estimate.proof.known; }
};

/// Most steps are never tried, so they take four bytes each, a ninth of an edge. The prior keeps 11
/// significant bits, and a higher prior compares as greater.
class UntriedStep {
 public:
  /// Keeps every step within reach of a long search, and its logarithm finite.
  static constexpr float kSmallestPrior = 1e-9F;

  UntriedStep(Action action, float prior)
      : bits_((std::bit_cast<std::uint32_t>(prior) - kOffset) >> kDroppedBits << 16 | action) {}

  Action action() const { return static_cast<Action>(bits_); }
  float prior() const { return std::bit_cast<float>((bits_ >> 16 << kDroppedBits) + kOffset); }
  auto operator<=>(const UntriedStep&) const = default;

 private:
  static constexpr std::uint32_t kOffset = std::bit_cast<std::uint32_t>(0x1p-31F);
  static constexpr int kDroppedBits = 12;

  std::uint32_t bits_;
};

/// Begins each node and each list of edges in a `Tree`.
struct BlockHeader {
  std::uint32_t words = 0;
  NodeId moved_to = kNoNode;
};

/// A node's untried steps follow it in memory. Its lock guards them, and its edges.
struct Node {
  enum class Stage : std::uint8_t { NeedsEvaluation, BeingEvaluated, Ready };

  BlockHeader header;
  SpinLock lock;
  Side mover = Side::White;
  Stage stage = Stage::BeingEvaluated;
  /// A proven or forced position is ready without an evaluation.
  bool evaluated = false;
  /// Where a margin counts, one win does not prove the node: another step may win by more.
  bool counts_margin : 1 = false;
  /// Chance makes the step, and the priors are its probabilities.
  bool is_chance : 1 = false;
  /// The last attempt to solve the node had a budget with so many bits.
  std::uint8_t solver_budget_bits = 0;
  std::uint16_t edge_count = 0;
  std::uint16_t edge_room = 0;
  std::uint16_t untried_count = 0;
  /// Sums the visits of its edges.
  std::uint32_t visits = 0;
  Edge* first_edge = nullptr;
  Proof proof;
  WhiteWdl evaluation;
  float evaluated_margin = 0;
  /// Sums the untried steps' priors, and their square roots.
  float untried_prior = 0;
  float untried_root_prior = 0;
  /// A graph finds its nodes by these two.
  NodeId next_in_bucket = kNoNode;
  std::uint64_t key = 0;

  // NOLINTNEXTLINE(readability-make-member-function-const): the edges are part of the node.
  std::span<Edge> edges() { return {first_edge, edge_count}; }
  std::span<const Edge> edges() const { return {first_edge, edge_count}; }
  /// The likeliest comes last.
  std::span<UntriedStep> untried() {
    return {reinterpret_cast<UntriedStep*>(this + 1), untried_count};
  }
  std::span<const UntriedStep> untried() const {
    return {reinterpret_cast<const UntriedStep*>(this + 1), untried_count};
  }
  /// Call this when the untried steps have changed.
  void order_untried();

  Estimate own_estimate() const { return {evaluation, {}, evaluated_margin}; }

  /// An edge is open if it is unproven, or if its proven draw or margin may yet be the best choice.
  bool is_open(const Edge& edge) const {
    const Proof& known = edge.estimate.proof;
    return !known.known || ((known.for_white == 0 || counts_margin) && !proof.known);
  }
  /// Counts the open edges and the untried steps.
  int open_steps() const;
  /// Returns null if none is proven.
  const Edge* best_proven_edge() const;
  bool has_all_values() const;
  /// Proves the node if every step is proven, or if one wins and no margin counts. Chance's steps
  /// must all agree.
  void update_proof();
  /// Averages the node's evaluation and its children, by visits. A child `gap` below the best
  /// counts about exp(-sharpness * gap) as much, since the mover would avoid it. Nothing
  /// accumulates, so a proven loss stops counting at once. The best proven step is a lower bound.
  /// A chance node has its own evaluation until every outcome has a value, and then their mean.
  Estimate estimate(float sharpness) const;
};

}  // namespace orbital
