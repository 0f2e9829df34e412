#pragma once

namespace orbital {

enum class Selection {
  Gumbel,  ///< Uses sequential halving at the root, which needs a known budget.
  Puct,    ///< AlphaZero's rule suits open-ended search.
  Uct,     ///< Ignores priors, for rollouts.
};

struct SearchSettings {
  Selection selection = Selection::Puct;
  /// Weighs exploration in PUCT and UCT, against values from -1 to 1.
  float exploration = 0.8F;
  /// Gumbel's sigma(q) = (visit_offset + most visits) * value_scale * q.
  float visit_offset = 50;
  float value_scale = 0.5F;
  /// Sequential halving starts with this many root steps.
  int considered = 16;
  /// Adds Gumbel noise at the root, so that self-play samples its steps.
  bool noise = false;
  /// Passes proven wins, losses and draws up the tree.
  bool proofs = true;
  /// Searches on when the best step is clear, so that an analysis values the others too.
  bool exhaustive = false;
  /// Selection treats differences of value as so many times larger: see `kContrastWithChance`.
  float contrast = 1;

  /// Leans a node's value towards its best step's: see `Node::estimate`. Only PUCT does so: a
  /// maximum of noisy values is biased, which would spoil rollouts and Gumbel's training targets.
  /// Under a high contrast, the bias of counting the bad steps would be larger.
  float sharpness() const {
    return selection == Selection::Puct || contrast > 1 ? 5 * contrast : 0;
  }
};

/// Dice leave most games open for long, so the values of steps lie far closer than without them.
inline constexpr float kContrastWithChance = 8;

}  // namespace orbital
