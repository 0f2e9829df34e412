#include "search/mcts/tree.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

namespace orbital {
namespace {

constexpr std::size_t kFewestSlots = std::size_t{4} * (ActionList::kCapacity + 1);

}  // namespace

Tree::Tree(std::size_t max_bytes)
    : slots_(std::clamp<std::size_t>(max_bytes / sizeof(Node), kFewestSlots, UINT32_MAX),
             Pages::Small) {}

std::optional<NodeId> Tree::add(Side mover, const ActionList& actions) {
  const std::size_t size = 1 + actions.size();
  std::size_t first = used_.load(std::memory_order_relaxed);
  do {
    if (first + size > slots_.size()) return std::nullopt;
  } while (!used_.compare_exchange_weak(first, first + size, std::memory_order_relaxed));

  Node& added = *new (&node(first)) Node{};
  added.mover = mover;
  added.edge_count = actions.size();
  for (int i = 0; i < actions.size(); ++i) {
    Edge& edge = *new (&added.edges()[i]) Edge{};
    edge.prior = 1.0F / static_cast<float>(actions.size());
    edge.action = actions[i];
  }
  return first;
}

// A child lies after its parent, so one pass in address order is enough. A parent that moves leaves
// each child the new slot of the edge that points to it.
void Tree::reroot(NodeId id) {
  if (id == kRoot) return;
  std::size_t kept = 0;
  for (std::size_t from = id, size = 0; from < used_; from += size) {
    size = 1 + node(from).edge_count;
    const std::uint32_t link = std::exchange(node(from).moved_link, 0);
    if (from != id && link == 0) continue;
    std::memmove(static_cast<void*>(&node(kept)), &node(from), size * sizeof(Node));
    if (link != 0) reinterpret_cast<Edge*>(&slots_[link])->child = kept;
    for (std::size_t i = 1; i < size; ++i) {
      const NodeId child = node(kept).edges()[i - 1].child;
      if (child != kNoChild) node(child).moved_link = kept + i;
    }
    kept += size;
  }
  used_ = kept;
}

}  // namespace orbital
