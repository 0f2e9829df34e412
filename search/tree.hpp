#pragma once

#include <atomic>
#include <optional>

#include "core/lazy_buffer.hpp"
#include "search/node.hpp"

namespace orbital {

/// The arena that holds a search's nodes. A tree and not a graph: each node has one history, so
/// repetition is exact.
class Tree {
 public:
  explicit Tree(std::size_t max_bytes);

  Node& node(NodeId id) const { return slots_.as<Node>()[id]; }
  bool empty() const { return used_ == 0; }
  std::size_t bytes() const { return used_ * sizeof(Node); }

  /// A node with an edge for each action, or nothing if the arena is full. Any thread may call it.
  std::optional<NodeId> add(Side mover, const ActionList& actions);

  void clear() { used_ = 0; }
  /// Keeps only the subtree of `id`, moved to the front so that no second arena is needed.
  void reroot(NodeId id);

 private:
  std::size_t capacity_;
  LazyBuffer slots_;
  std::atomic<std::size_t> used_ = 0;
};

}  // namespace orbital
