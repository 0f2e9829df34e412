#pragma once

namespace orbital {

enum class Selection {
  Gumbel,  ///< Sequential halving at the root. Needs a known budget.
  Puct,    ///< AlphaZero's rule, for open-ended search.
  Uct,     ///< Ignores priors, for rollouts.
};

struct SearchSettings {
  Selection selection = Selection::Puct;
  /// The weight of exploration in PUCT and UCT, against values from -1 to 1.
  float exploration = 1;
  /// Gumbel's sigma(q) = (visit_offset + most visits) * value_scale * q.
  float visit_offset = 50;
  float value_scale = 0.5F;
  /// How many root steps sequential halving starts with.
  int considered = 16;
  /// Adds Gumbel noise at the root, so that the chosen step is a sample. For self-play.
  bool noise = false;
  /// Passes proven wins, losses and draws up the tree.
  bool proofs = true;
  /// Goes on when the best step is already clear, to learn about the others. For analysis.
  bool exhaustive = false;

  /// How far a node's value leans towards its best step's: see `Node::estimate`. The best of noisy
  /// values is partly luck, which would spoil rollouts, and which training on Gumbel's would learn.
  float sharpness() const { return selection == Selection::Puct ? 5 : 0; }
};

}  // namespace orbital
