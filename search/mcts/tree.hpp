#pragma once

#include <atomic>
#include <vector>

#include "core/support/zeroed_array.hpp"
#include "search/mcts/node.hpp"

namespace orbital {

/// Holds a search's nodes and edges in one block of memory. As a graph, it also finds nodes by
/// their keys, so that lines which meet share a node. Any thread may call `add`, `add_edge`, `find`
/// and `publish`; the other changes need the search at rest, and move the nodes.
class Tree {
 public:
  explicit Tree(std::size_t max_bytes);

  Node& node(NodeId id) { return reinterpret_cast<Node&>(words_[id]); }
  const Node& node(NodeId id) const { return reinterpret_cast<const Node&>(words_[id]); }
  NodeId root() const { return root_; }
  bool empty() const { return root_ == kNoNode; }
  bool is_graph() const { return bucket_count_ > 0; }
  std::size_t bytes() const { return used_ * sizeof(Word) + bucket_count_ * sizeof(NodeId); }

  /// Adds a node whose steps are all untried. Returns `kNoNode` if there is no room.
  NodeId add(Side mover, const ActionList& actions);
  /// Turns an untried step into the node's last edge. Returns false if there is no room.
  bool add_edge(Node& node, int untried_index);
  /// Returns the node that was published with this key, or `kNoNode`.
  NodeId find(std::uint64_t key) const;
  void publish(NodeId id, std::uint64_t key);

  void clear(bool as_graph);
  /// Makes `id` the root, with an edge for each of `actions` in their order, and no other step.
  void set_root(NodeId id, const ActionList& actions);
  /// Call this when there was no room. Returns true if it had to forget the least visited nodes.
  bool make_room();

 private:
  using Word = std::uint64_t;

  NodeId allocate(std::size_t bytes);
  BlockHeader& header(NodeId id) { return reinterpret_cast<BlockHeader&>(words_[id]); }
  NodeId edge_block(const Node& node) const;
  Edge* edges_at(NodeId block) { return reinterpret_cast<Edge*>(&words_[block + 1]); }
  std::atomic_ref<NodeId> bucket(std::uint64_t key) const;
  void reset_buckets(std::size_t count);
  void mark_from_root(std::uint32_t least_visits);
  void compact(std::uint32_t least_visits);

  ZeroedArray<Word> words_;
  mutable ZeroedArray<NodeId> buckets_;
  /// Only so many buckets are in use, so that a short search clears and touches few.
  std::size_t bucket_count_ = 0;
  /// Allocation stops here, at the end of the memory or where the buckets get crowded.
  std::size_t limit_ = 0;
  NodeId root_ = kNoNode;
  std::size_t used_when_compacted_ = 0;
  std::vector<NodeId> marked_;
  alignas(kCacheLine) std::atomic<std::size_t> used_ = 1;
};

}  // namespace orbital
