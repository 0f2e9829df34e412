#include "search/solver/general/open_graph.hpp"

#include <numeric>

#include "core/support/parallel.hpp"

namespace orbital {

/// The nodes from which one side can make sure of an outcome: by reaching it, or by keeping an
/// endless game where stopping would give it to him. That is a co-Büchi game (Grädel, Thomas and
/// Wilke 2002, "Automata, logics, and infinite games").
class OpenGraph::Goal {
 public:
  Goal(const OpenGraph& open, Side side, int outcome, const Allowance& allowance)
      : open_(open),
        side_(side),
        outcome_(outcome),
        allowance_(allowance),
        levels_(open.nodes_.size()),
        missing_(open.nodes_.size()) {
    for (std::uint32_t i = 0; i < levels_.size(); ++i) {
      const Node& node = open_.nodes_[i];
      missing_[i] = node.mover == side_ ? 1 : open_.children(i).size();
      if (node.sure[index_of(side_)] >= outcome_ || (is_possible(i) && missing_[i] == 0)) reach(i);
    }
    while (!newest_.empty() || reach_safe_nodes()) {
      if (allowance_.is_out_of_time()) break;
      reach_parents();
    }
  }

  /// By node: in which round of the analysis it was proven, or 0.
  std::vector<std::uint32_t> take_levels() { return std::move(levels_); }

 private:
  bool is_possible(std::uint32_t i) const {
    const Node& node = open_.nodes_[i];
    return node.is_expanded && -node.sure[index_of(opponent(side_))] >= outcome_;
  }

  void reach(std::uint32_t i) {
    levels_[i] = level_;
    newest_.push_back(i);
  }

  void reach_parents() {
    ++level_;
    for (const std::uint32_t child : std::exchange(newest_, {})) {
      for (const std::uint32_t parent : open_.parents(child)) {
        if (levels_[parent] == 0 && --missing_[parent] == 0 && is_possible(parent)) reach(parent);
      }
    }
  }

  /// Those from which play stays for ever where stopping would do, unless it meets a proven node.
  bool reach_safe_nodes() {
    // How many of its children must turn out unsafe before a node does. 0 if it is unsafe.
    std::vector<std::uint16_t> spare(levels_.size());
    std::vector<std::uint32_t> unsafe;
    for (std::uint32_t i = 0; i < levels_.size(); ++i) {
      if (levels_[i] > 0) continue;
      const Node& node = open_.nodes_[i];
      const bool would_do = (side_ == Side::White ? node.lead : -node.lead) >= outcome_;
      if (would_do && is_possible(i)) spare[i] = node.mover == side_ ? open_.children(i).size() : 1;
      if (spare[i] == 0) unsafe.push_back(i);
    }
    const auto is_safe = [](std::uint16_t count) { return count > 0; };
    if (std::ranges::none_of(spare, is_safe)) return false;
    for (std::size_t next = 0; next < unsafe.size(); ++next) {
      if (next % 65536 == 0 && allowance_.is_out_of_time()) return false;
      for (const std::uint32_t parent : open_.parents(unsafe[next])) {
        if (spare[parent] == 0) continue;
        if (--spare[parent] == 0) unsafe.push_back(parent);
      }
    }
    for (std::uint32_t i = 0; i < levels_.size(); ++i) {
      if (is_safe(spare[i])) reach(i);
    }
    return !newest_.empty();
  }

  const OpenGraph& open_;
  Side side_;
  int outcome_;
  const Allowance& allowance_;
  std::vector<std::uint32_t> levels_;
  /// How many more of its children must be proven before a node is.
  std::vector<std::uint16_t> missing_;
  std::vector<std::uint32_t> newest_;
  std::uint32_t level_ = 1;
};

std::uint32_t OpenGraph::add(PositionGraph::Id id) {
  std::uint32_t& mark = graph_[id].mark;
  if (mark >= ids_.size() || ids_[mark] != id) {
    mark = ids_.size();
    ids_.push_back(id);
  }
  return mark;
}

void OpenGraph::follow_next() {
  constexpr std::size_t kPrefetchDistance = 4;
  if (followed() + kPrefetchDistance < ids_.size()) {
    for (const PositionGraph::Id child : graph_.children(ids_[followed() + kPrefetchDistance])) {
      __builtin_prefetch(&graph_[child]);
    }
  }
  const PositionGraph::Id id = ids_[followed()];
  PositionGraph::Node& node = graph_[id];
  const int mover = index_of(node.mover);
  for (const PositionGraph::Id child : graph_.children(id)) {
    if (graph_[child].sure[mover] <= node.sure[mover]) continue;
    node.sure[mover] = graph_[child].sure[mover];
    node.since[mover] = graph_[child].since[mover] + 1;
    clock_ = std::max(clock_, node.since[mover]);
  }
  // A step matters only while it may be better than what the mover is sure of.
  for (const PositionGraph::Id child : graph_.children(id)) {
    if (-graph_[child].sure[1 - mover] > node.sure[mover]) children_.push_back(add(child));
  }
  nodes_.push_back({static_cast<std::uint32_t>(children_.size()), node.sure, node.mover, node.lead,
                    node.child_count > 0});
}

void OpenGraph::list_parents() {
  first_parent_.assign(nodes_.size() + 1, 0);
  for (const std::uint32_t child : children_) ++first_parent_[child];
  std::partial_sum(first_parent_.begin(), first_parent_.end(), first_parent_.begin());
  parents_.resize(children_.size());
  for (std::uint32_t parent = 0; parent < nodes_.size(); ++parent) {
    for (const std::uint32_t child : children(parent)) parents_[--first_parent_[child]] = parent;
  }
}

void OpenGraph::analyse(int threads, const Allowance& allowance) {
  list_parents();
  // By side, then for a draw and for a win.
  std::array<std::vector<std::uint32_t>, 4> levels;
  run_jobs(levels.size(), threads, [&](std::int64_t job, int /*worker*/) {
    levels[job] =
        Goal(*this, static_cast<Side>(job / 2), static_cast<int>(job % 2), allowance).take_levels();
  });
  const std::uint32_t before = clock_;
  for (std::size_t i = 0; i < ids_.size(); ++i) {
    for (int job = 0; job < std::ssize(levels); ++job) {
      const int side = job / 2;
      if (levels[job][i] == 0 || nodes_[i].sure[side] >= job % 2) continue;
      PositionGraph::Node& node = graph_[ids_[i]];
      node.sure[side] = static_cast<std::int8_t>(job % 2);
      node.since[side] = before + levels[job][i];
      clock_ = std::max(clock_, node.since[side]);
    }
  }
}

}  // namespace orbital
