#pragma once

#include <atomic>
#include <optional>

#include "core/support/zeroed_array.hpp"
#include "search/mcts/node.hpp"

namespace orbital {

/// Holds a search's nodes in one block. Transpositions are not merged, so each node has one history
/// and repetition is exact.
class Tree {
 public:
  explicit Tree(std::size_t max_bytes);

  Node& node(NodeId id) { return slots_[id]; }
  const Node& node(NodeId id) const { return slots_[id]; }
  bool empty() const { return used_ == 0; }
  std::size_t bytes() const { return used_ * sizeof(Node); }

  /// Adds a node with an edge for each action, unless the tree is full. Any thread may call it.
  std::optional<NodeId> add(Side mover, const ActionList& actions);

  void clear() { used_ = 0; }
  /// Keeps only the subtree of `id`, moved to the front so that no second block is needed.
  void reroot(NodeId id);

 private:
  /// A slot holds a node or an edge.
  ZeroedArray<Node> slots_;
  alignas(kCacheLine) std::atomic<std::size_t> used_ = 0;
};

}  // namespace orbital
