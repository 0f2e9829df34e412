#pragma once

#include "search/solver/general/position_graph.hpp"
#include "search/solver/limits.hpp"

namespace orbital {

/// The nodes that are not settled and still matter to a question, numbered in the order in which a
/// walk meets them, and their retrograde analysis.
class OpenGraph {
 public:
  /// `clock` is later than every proof in the graph, and is kept so.
  OpenGraph(PositionGraph& graph, std::uint32_t& clock) : graph_(graph), clock_(clock) {}

  /// Gives a node its number, unless it has one.
  std::uint32_t add(PositionGraph::Id id);
  const std::vector<PositionGraph::Id>& ids() const { return ids_; }
  /// Adds the children that matter, of the next node that has not had its turn.
  void follow_next();
  std::size_t followed() const { return nodes_.size(); }

  /// Proves what follows, whatever the nodes that are not expanded turn out to be. Every node must
  /// have been followed.
  void analyse(int threads, const Allowance& allowance);

 private:
  struct Node {
    std::uint32_t end_of_children;
    std::array<std::int8_t, 2> sure;
    Side mover;
    std::int8_t lead;
    bool is_expanded;
  };
  class Goal;

  std::span<const std::uint32_t> children(std::size_t node) const {
    return {children_.data() + (node == 0 ? 0 : nodes_[node - 1].end_of_children),
            children_.data() + nodes_[node].end_of_children};
  }
  std::span<const std::uint32_t> parents(std::size_t node) const {
    return {parents_.data() + first_parent_[node], parents_.data() + first_parent_[node + 1]};
  }
  void list_parents();

  PositionGraph& graph_;
  std::uint32_t& clock_;
  std::vector<PositionGraph::Id> ids_;
  std::vector<Node> nodes_;
  std::vector<std::uint32_t> children_;
  std::vector<std::uint32_t> first_parent_;
  std::vector<std::uint32_t> parents_;
};

}  // namespace orbital
