#include "search/solver/general/open_graph.hpp"

#include <numeric>

#include "core/support/parallel.hpp"

namespace orbital {
namespace {

constexpr std::uint16_t kEndless = Guarantee::kEndless;

/// A count of turns from before a step. A step to another side's move ends a turn.
std::uint16_t turns_before(std::uint16_t after, Side mover, Side next_mover) {
  return after + (mover != next_mover && after < Guarantee::kMostTurns ? 1 : 0);
}

/// What a side is sure of in a node, if the step to this child is played.
Guarantee by_way_of(const PositionGraph::Node& child, Side mover, Side side, int goal) {
  const auto [needs, holds] = child.guarantee(side, goal);
  return {std::max<std::uint16_t>(turns_before(needs, mover, child.mover), 1),
          turns_before(holds, mover, child.mover)};
}

}  // namespace

std::uint32_t OpenGraph::add(PositionGraph::Id id, int turns_left) {
  std::uint32_t& mark = graph_[id].mark;
  if (mark >= ids_.size() || ids_[mark] != id) {
    mark = ids_.size();
    ids_.push_back(id);
    turns_left_.push_back(std::max(turns_left, 0));
  }
  return mark;
}

std::vector<PositionGraph::Id> OpenGraph::leaves_among_next(std::size_t count) const {
  std::vector<PositionGraph::Id> leaves;
  for (std::size_t i = followed(); i < followed() + count; ++i) {
    if (graph_[ids_[i]].child_count == 0 && turns_left_[i] > 0) leaves.push_back(ids_[i]);
  }
  return leaves;
}

/// A guarantee that takes turns does not settle a node that the side might hold for ever instead,
/// because earlier nodes can be held for ever only if it is.
int OpenGraph::settled_outcome(const PositionGraph::Node& node, Side side, int turns_left) const {
  for (const int goal : {0, 1}) {
    const int needs = node.guarantee(side, goal).needs;
    if (needs > 0 && (needs > turns_left || graph_.may_stop(node, side, goal))) return goal - 1;
  }
  return 1;
}

void OpenGraph::follow_next() {
  constexpr std::size_t kPrefetchDistance = 4;
  if (followed() + kPrefetchDistance < ids_.size()) {
    for (const PositionGraph::Id child : graph_.children(ids_[followed() + kPrefetchDistance])) {
      __builtin_prefetch(&graph_[child]);
    }
  }
  const PositionGraph::Id id = ids_[followed()];
  const int turns_left = turns_left_[followed()];
  PositionGraph::Node& node = graph_[id];
  const Side mover = node.mover;
  for (const int goal : {0, 1}) {
    Guarantee& best = node.guarantee(mover, goal);
    const bool may_stop = graph_.may_stop(node, mover, goal);
    for (const PositionGraph::Id child : graph_.children(id)) {
      const Guarantee offered = by_way_of(graph_[child], mover, mover, goal);
      best.needs = std::min(best.needs, offered.needs);
      if (may_stop) best.holds = std::max(best.holds, offered.holds);
    }
    if (best.holds == kEndless) best.needs = 0;
  }

  const int sure = settled_outcome(node, mover, turns_left);
  std::array<Guarantee, 2> left_out{Guarantee::always(), Guarantee::always()};
  for (const PositionGraph::Id child_id : graph_.children(id)) {
    const PositionGraph::Node& child = graph_[child_id];
    const int turns_after = turns_left - (child.mover == mover ? 0 : 1);
    // A step matters only while it may be better than what the mover is sure of.
    if (!PositionGraph::is_ending(child_id) &&
        (reach_ == Reach::AllNodes ||
         -settled_outcome(child, opponent(mover), turns_after) > sure)) {
      children_.push_back(add(child_id, turns_after));
      continue;
    }
    for (const int goal : {0, 1}) {
      const auto [needs, holds] = by_way_of(child, mover, opponent(mover), goal);
      left_out[goal] = {std::max(left_out[goal].needs, needs),
                        std::min(left_out[goal].holds, holds)};
    }
  }
  nodes_.push_back({static_cast<std::uint32_t>(children_.size()), left_out, mover});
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

/// Counts the turns from each node when one side wants few and the other many, keeping each count
/// between its `least` and its `most`. Nodes are settled in rising order, as in Dijkstra's
/// algorithm. The result is empty if time runs out.
OpenGraph::Turns OpenGraph::race(Side hurrying, Turns least, Turns most,
                                 const Allowance& allowance) const {
  std::vector<std::vector<std::uint32_t>> by_turns;
  const auto enqueue = [&](std::uint32_t node) {
    by_turns.resize(std::max<std::size_t>(by_turns.size(), most[node] + 1));
    by_turns[most[node]].push_back(node);
  };
  // The side that wants many turns can be hurried only once all of its steps are settled.
  std::vector<std::uint16_t> unsettled(nodes_.size());
  for (std::uint32_t node = 0; node < nodes_.size(); ++node) {
    unsettled[node] = children(node).size();
    if (nodes_[node].mover != hurrying && unsettled[node] == 0)
      most[node] = std::min(most[node], least[node]);
    if (most[node] != kEndless) enqueue(node);
  }
  const auto settle = [&](std::uint32_t node) {
    for (const std::uint32_t parent : parents(node)) {
      if (most[parent] <= most[node]) continue;
      const Side mover = nodes_[parent].mover;
      const std::uint16_t count =
          std::max(least[parent], turns_before(most[node], mover, nodes_[node].mover));
      if (mover != hurrying) least[parent] = count;
      if ((mover != hurrying && --unsettled[parent] > 0) || count >= most[parent]) continue;
      most[parent] = count;
      enqueue(parent);
    }
  };
  for (std::size_t turns = 0; turns < by_turns.size(); ++turns) {
    for (std::size_t next = 0; next < by_turns[turns].size(); ++next) {
      if (next % 65536 == 0 && allowance.is_out_of_time()) return {};
      const std::uint32_t node = by_turns[turns][next];
      if (most[node] == turns) settle(node);
    }
    by_turns[turns] = {};
  }
  return most;
}

/// The opponent hurries to a node where the game may not stop, or of which nothing more is known.
void OpenGraph::find_holds(Side side, int goal, const Allowance& allowance) {
  Turns least(nodes_.size());
  Turns most(nodes_.size());
  for (std::size_t i = 0; i < nodes_.size(); ++i) {
    const PositionGraph::Node& node = graph_[ids_[i]];
    least[i] = most[i] = node.guarantee(side, goal).holds;
    if (node.child_count == 0 || !graph_.may_stop(node, side, goal)) continue;
    most[i] = node.mover == side ? kEndless : std::max(least[i], nodes_[i].left_out[goal].holds);
  }
  if (least == most) return;
  const Turns holds = race(opponent(side), std::move(least), std::move(most), allowance);
  for (std::size_t i = 0; i < holds.size(); ++i) {
    Guarantee& guarantee = graph_[ids_[i]].guarantee(side, goal);
    guarantee = {holds[i] == kEndless ? std::uint16_t{0} : guarantee.needs, holds[i]};
  }
}

/// The side hurries to an ending that will do, or to a node that it holds for ever.
void OpenGraph::find_needs(Side side, int goal, const Allowance& allowance) {
  Turns least(nodes_.size(), 1);
  Turns most(nodes_.size());
  for (std::size_t i = 0; i < nodes_.size(); ++i) {
    const PositionGraph::Node& node = graph_[ids_[i]];
    most[i] = node.guarantee(side, goal).needs;
    if (node.mover != side) least[i] = std::max(least[i], nodes_[i].left_out[goal].needs);
    if (node.child_count == 0) least[i] = kEndless;
  }
  const Turns needs = race(side, std::move(least), std::move(most), allowance);
  for (std::size_t i = 0; i < needs.size(); ++i)
    graph_[ids_[i]].guarantee(side, goal).needs = needs[i];
}

void OpenGraph::analyse(int threads, const Allowance& allowance) {
  list_parents();
  // Each job has a side and a goal of its own, so no two write to the same guarantee.
  run_jobs(4, threads, [&](std::int64_t job, int /*worker*/) {
    const auto side = static_cast<Side>(job / 2);
    const int goal = static_cast<int>(job % 2);
    find_holds(side, goal, allowance);
    find_needs(side, goal, allowance);
  });
}

}  // namespace orbital
