#pragma once

// Each selection rule is a pure function of one node, which must have an unproven edge.

#include <span>

#include "search/mcts/node.hpp"
#include "search/mcts/settings.hpp"

namespace orbital {

/// Computes Gumbel's sigma(completed Q), which the search adds to a step's logit.
class QTransform {
 public:
  QTransform(const Node& node, const SearchSettings& settings);

  /// The result is shifted so that an unvisited step, which takes the mixed value, gets 0.
  float operator()(const Edge& edge) const {
    const bool has_value = edge.visits > 0 || edge.estimate.proof.known;
    return has_value ? scale_ * (edge.value(mover_) - mixed_value_) : 0;
  }

 private:
  Side mover_;
  float scale_;
  float mixed_value_;
};

/// Writes softmax(logits + sigma(completed Q)) over the open edges, and 0 for the others.
void improved_policy(const Node& node, const SearchSettings& settings, std::span<float> policy);

/// Picks the edge whose visits lag furthest behind the improved policy.
int select_gumbel(const Node& node, const SearchSettings& settings);
int select_puct(const Node& node, const SearchSettings& settings);
/// Tries every edge once, in an order that starts at `first`.
int select_uct(const Node& node, const SearchSettings& settings, int first);

}  // namespace orbital
