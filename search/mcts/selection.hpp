#pragma once

// The rules that choose an edge. Each is a pure function of one node, with an unproven edge.

#include <span>

#include "search/mcts/node.hpp"
#include "search/mcts/settings.hpp"

namespace orbital {

/// Gumbel's sigma of the completed Q values: what the search adds to a step's logit.
class QTransform {
 public:
  QTransform(const Node& node, const SearchSettings& settings);

  /// Relative to an unvisited step, which takes the mixed value and so gets 0.
  float operator()(const Edge& edge) const {
    const bool has_value = edge.visits > 0 || edge.estimate.proof.known;
    return has_value ? scale_ * (edge.value(mover_) - mixed_value_) : 0;
  }

 private:
  Side mover_;
  float scale_;
  float mixed_value_;
};

/// softmax(logits + sigma(completed Q)) over the open edges. `policy` has one entry an edge.
void improved_policy(const Node& node, const SearchSettings& settings, std::span<float> policy);

/// The edge whose visits lag furthest behind the improved policy.
int select_gumbel(const Node& node, const SearchSettings& settings);
int select_puct(const Node& node, const SearchSettings& settings);
/// Tries every edge once, in an order that starts at `first`.
int select_uct(const Node& node, const SearchSettings& settings, int first);

}  // namespace orbital
