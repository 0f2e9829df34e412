#pragma once

#include "search/solver/general/position_graph.hpp"
#include "search/solver/solver.hpp"

namespace orbital {

/// The nodes that still matter to a question, numbered in the order in which a walk meets them, and
/// their retrograde analysis.
class OpenGraph {
 public:
  /// Whether the walk stops at nodes that are settled.
  enum class Reach { OpenNodes, AllNodes };

  OpenGraph(PositionGraph& graph, Reach reach) : graph_(graph), reach_(reach) {}

  /// Gives a node its number, unless it has one. Play gets there with so many turns left.
  std::uint32_t add(PositionGraph::Id id, int turns_left);
  const std::vector<PositionGraph::Id>& ids() const { return ids_; }
  /// Adds the children that matter, of the first node that has not been followed.
  void follow_next();
  std::size_t followed() const { return nodes_.size(); }
  /// Those among the next nodes to follow that are not expanded, though play can go on from them.
  std::vector<PositionGraph::Id> leaves_among_next(std::size_t count) const;

  /// Proves what follows, whatever the nodes that are not expanded turn out to be. Every node must
  /// have been followed.
  void analyse(int threads, const Allowance& allowance);

 private:
  using Turns = std::vector<std::uint16_t>;

  struct Node {
    std::uint32_t end_of_children;
    /// By goal, the least that the mover's opponent gets from the children that were left out.
    std::array<Guarantee, 2> left_out;
    Side mover;
  };

  std::span<const std::uint32_t> children(std::size_t node) const {
    return {children_.data() + (node == 0 ? 0 : nodes_[node - 1].end_of_children),
            children_.data() + nodes_[node].end_of_children};
  }
  std::span<const std::uint32_t> parents(std::size_t node) const {
    return {parents_.data() + first_parent_[node], parents_.data() + first_parent_[node + 1]};
  }
  int settled_outcome(const PositionGraph::Node& node, Side side, int turns_left) const;
  void list_parents();
  void find_holds(Side side, int goal, const Allowance& allowance);
  void find_needs(Side side, int goal, const Allowance& allowance);
  Turns race(Side hurrying, Turns least, Turns most, const Allowance& allowance) const;

  PositionGraph& graph_;
  Reach reach_;
  std::vector<PositionGraph::Id> ids_;
  Turns turns_left_;
  std::vector<Node> nodes_;
  std::vector<std::uint32_t> children_;
  std::vector<std::uint32_t> first_parent_;
  std::vector<std::uint32_t> parents_;
};

}  // namespace orbital
