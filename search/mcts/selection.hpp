#pragma once

// Each selection rule is a pure function of one node, which must have an unproven step. It
// returns the index of an edge, or `edge_count` plus the index of an untried step.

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
    return edge.has_value() ? scale_ * (edge.value(mover_) - mixed_value_) : 0;
  }

 private:
  Side mover_;
  float scale_;
  float mixed_value_;
};

/// Computes what PUCT maximises: a step's value, plus a bonus for exploring it.
class PuctScore {
 public:
  PuctScore(const Node& node, const SearchSettings& settings);

  float operator()(const Edge& edge) const;

 private:
  Side mover_;
  float untried_value_;
  float exploration_;
  float virtual_loss_;
};

/// Writes softmax(logits + sigma(completed Q)) over the open edges, and 0 for the others. Returns
/// the factor that turns an untried step's prior into its share.
float improved_policy(const Node& node, const SearchSettings& settings, std::span<float> policy);

/// Picks the edge whose visits lag furthest behind the improved policy.
int select_gumbel(const Node& node, const SearchSettings& settings);
int select_puct(const Node& node, const SearchSettings& settings);
/// Tries each of chance's outcomes once, and then visits them in proportion, proven or not.
int select_outcome(const Node& node);
/// Tries every step once, in an order that `seed` chooses.
int select_uct(const Node& node, const SearchSettings& settings, std::uint64_t seed);

}  // namespace orbital
