#include "search/mcts/tree.hpp"

#include <algorithm>
#include <cstring>
#include <new>
#include <utility>

namespace orbital {
namespace {

/// The edges of a root take at most this many words.
constexpr std::size_t kRootWords = 1 + ActionList::kCapacity * sizeof(Edge) / sizeof(std::uint64_t);
constexpr std::size_t kFewestWords = 8 * kRootWords;
/// A node with its steps takes about this many words.
constexpr std::size_t kWordsEachBucket = 16;
constexpr std::size_t kFewestBuckets = 1024;

/// The buckets and the list of marked nodes take the rest of the memory.
std::size_t words_in(std::size_t max_bytes) {
  return std::clamp<std::size_t>(max_bytes / sizeof(std::uint64_t) * 9 / 10, kFewestWords,
                                 UINT32_MAX);
}

Edge edge_of(UntriedStep step) {
  return {.estimate = {}, .prior = step.prior(), .action = step.action()};
}

}  // namespace

Tree::Tree(std::size_t max_bytes)
    : words_(words_in(max_bytes), Pages::Small),
      buckets_(std::bit_floor(words_.size() / kWordsEachBucket), Pages::Small) {
  clear(false);
}

void Tree::clear(bool as_graph) {
  used_ = 1;
  used_when_compacted_ = 0;
  root_ = kNoNode;
  reset_buckets(as_graph ? kFewestBuckets : 0);
}

void Tree::reset_buckets(std::size_t count) {
  bucket_count_ = std::min(count, buckets_.size());
  std::fill_n(&buckets_[0], bucket_count_, kNoNode);
  const bool can_grow = is_graph() && bucket_count_ < buckets_.size();
  limit_ = can_grow ? bucket_count_ * kWordsEachBucket : words_.size();
}

NodeId Tree::allocate(std::size_t bytes) {
  const std::size_t size = (bytes + sizeof(Word) - 1) / sizeof(Word);
  std::size_t first = used_.load(std::memory_order_relaxed);
  do {
    if (first + size > limit_) return kNoNode;
  } while (!used_.compare_exchange_weak(first, first + size, std::memory_order_relaxed));
  header(first) = {static_cast<std::uint32_t>(size)};
  return first;
}

NodeId Tree::add(Side mover, const ActionList& actions) {
  const NodeId id = allocate(sizeof(Node) + actions.size() * sizeof(UntriedStep));
  if (id == kNoNode) return kNoNode;
  const BlockHeader block = header(id);
  Node& added = *new (&node(id)) Node{};
  added.header = block;
  added.mover = mover;
  added.untried_count = actions.size();
  for (int i = 0; i < actions.size(); ++i)
    added.untried()[i] = {actions[i], 1.0F / static_cast<float>(actions.size())};
  return id;
}

bool Tree::add_edge(Node& node, int untried_index) {
  if (node.edge_count == node.edge_room) {
    const int room = node.edge_count + std::min<int>(node.edge_count + 2, node.untried_count);
    const NodeId block = allocate(sizeof(BlockHeader) + room * sizeof(Edge));
    if (block == kNoNode) return false;
    std::ranges::copy(node.edges(), edges_at(block));
    node.first_edge = edges_at(block);
    node.edge_room = room;
  }
  node.first_edge[node.edge_count++] = edge_of(node.untried()[untried_index]);
  node.untried()[untried_index] = node.untried().back();
  --node.untried_count;
  return true;
}

NodeId Tree::edge_block(const Node& node) const {
  return reinterpret_cast<const Word*>(node.first_edge) - &words_[1];
}

std::atomic_ref<NodeId> Tree::bucket(std::uint64_t key) const {
  return std::atomic_ref(buckets_[key & (bucket_count_ - 1)]);
}

NodeId Tree::find(std::uint64_t key) const {
  NodeId id = bucket(key).load(std::memory_order_acquire);
  while (id != kNoNode && node(id).key != key) id = node(id).next_in_bucket;
  return id;
}

// Two threads may publish one position at once. The two nodes then merely share no work.
void Tree::publish(NodeId id, std::uint64_t key) {
  Node& added = node(id);
  added.key = key;
  added.next_in_bucket = bucket(key).load(std::memory_order_relaxed);
  while (!bucket(key).compare_exchange_weak(added.next_in_bucket, id, std::memory_order_acq_rel)) {
  }
}

void Tree::set_root(NodeId id, const ActionList& actions) {
  root_ = id;
  // Compacting only when the size has doubled costs a constant time for each node that is added.
  if (used_ > 2 * used_when_compacted_) compact(0);
  while (used_ + kRootWords > limit_) make_room();

  Node& top = node(root_);
  Edge* const edges = edges_at(allocate(sizeof(BlockHeader) + actions.size() * sizeof(Edge)));
  for (int i = 0; i < actions.size(); ++i) {
    const auto tried = std::ranges::find(top.edges(), actions[i], &Edge::action);
    edges[i] = tried != top.edges().end()
                   ? *tried
                   : edge_of(*std::ranges::find(top.untried(), actions[i], &UntriedStep::action));
  }
  top.first_edge = edges;
  top.edge_count = top.edge_room = actions.size();
  top.untried_count = 0;
  top.order_untried();
}

bool Tree::make_room() {
  if (is_graph() && bucket_count_ < buckets_.size()) {
    bucket_count_ *= 4;
    compact(0);
    return false;
  }
  compact(0);
  std::uint64_t least_visits = 1;
  for (; used_ > limit_ / 2; least_visits *= 2)
    compact(std::min<std::uint64_t>(least_visits, UINT32_MAX));
  return least_visits > 1;
}

void Tree::mark_from_root(std::uint32_t least_visits) {
  constexpr NodeId kMarked = 1;
  marked_.assign(1, root_);
  header(root_).moved_to = kMarked;
  for (std::size_t i = 0; i < marked_.size(); ++i) {
    Node& parent = node(marked_[i]);
    if (parent.first_edge != nullptr) header(edge_block(parent)).moved_to = kMarked;
    for (Edge& edge : parent.edges()) {
      if (edge.child == kNoNode || header(edge.child).moved_to == kMarked) continue;
      if (node(edge.child).visits < least_visits) {
        edge.child = kNoNode;
      } else {
        header(marked_.emplace_back(edge.child)).moved_to = kMarked;
      }
    }
  }
}

// Slides what is kept to the front, so that no second block is needed (Knuth 1968, "The Art of
// Computer Programming", exercise 2.5-33). An edge keeps its value when its child is dropped.
void Tree::compact(std::uint32_t least_visits) {
  mark_from_root(least_visits);
  const std::size_t end = used_;
  NodeId kept = 1;
  for (std::size_t block = 1; block < end; block += header(block).words) {
    if (header(block).moved_to != kNoNode)
      header(block).moved_to = std::exchange(kept, kept + header(block).words);
  }
  for (NodeId& id : marked_) {
    Node& parent = node(std::exchange(id, header(id).moved_to));
    for (Edge& edge : parent.edges()) {
      if (edge.child != kNoNode) edge.child = header(edge.child).moved_to;
    }
    if (parent.first_edge != nullptr)
      parent.first_edge = edges_at(header(edge_block(parent)).moved_to);
  }
  for (std::size_t block = 1, size = 0; block < end; block += size) {
    size = header(block).words;
    if (const NodeId place = std::exchange(header(block).moved_to, kNoNode); place != kNoNode)
      std::memmove(&words_[place], &words_[block], size * sizeof(Word));
  }
  root_ = marked_.front();
  used_ = used_when_compacted_ = kept;
  if (!is_graph()) return;
  reset_buckets(bucket_count_);
  for (const NodeId id : marked_) publish(id, node(id).key);
}

}  // namespace orbital
