#include "search/solver/general/position_graph.hpp"

#include "core/support/parallel.hpp"

namespace orbital {
namespace {

/// Beside its position, a node takes room for its slots and for its part in a retrograde analysis.
constexpr std::size_t kNodeBytes = sizeof(PositionGraph::Node) + 32 + 64;
constexpr std::size_t kChildBytes = 4 * sizeof(PositionGraph::Id);
/// With more, nodes and children could not be numbered in 32 bits.
constexpr std::size_t kMostBytes = std::size_t{60} << 30;
constexpr std::size_t kNodesForAThread = 128;
constexpr std::size_t kPrefetchDistance = 12;

}  // namespace

PositionGraph::PositionGraph(const State& state, std::size_t bytes)
    : game_(state.game()),
      repeated_(state),
      words_(game_.position_words()),
      bytes_(std::min(bytes, kMostBytes)),
      slots_(1024) {
  for (const int for_white : {-1, 0, 1}) {
    Node& ending = nodes_.emplace_back();
    for (const int goal : {0, 1}) {
      if (for_white >= goal) ending.guarantee(Side::White, goal) = Guarantee::always();
      if (-for_white >= goal) ending.guarantee(Side::Black, goal) = Guarantee::always();
    }
  }
  positions_.resize(nodes_.size() * words_);
}

bool PositionGraph::is_full() const {
  return nodes_.size() * (kNodeBytes + words_ * sizeof(Game::Word)) +
             children_.size() * kChildBytes >=
         bytes_;
}

std::int8_t PositionGraph::lead_in(const Game::Word* position) const {
  return static_cast<std::int8_t>(Result{game_.leader(position), ""}.value_for(Side::White));
}

/// It gives nothing for a step that repetition forbids.
std::optional<PositionGraph::Step> PositionGraph::play(Id id, Action action,
                                                       Game::Word* next) const {
  const Game::Status status = game_.play(&positions_[id * words_], action, next);
  if (status.result) return Step{0, status.mover, status.result->value_for(Side::White)};
  if (status.mover == nodes_[id].mover || !repeated_.contains({next, words_}))
    return Step{key_of(next), status.mover, std::nullopt};
  if (forbids_repetition()) return std::nullopt;
  return Step{0, status.mover, lead_in(next)};
}

void PositionGraph::find_steps(Id id, Found& found) const {
  const int win = nodes_[id].mover == Side::White ? 1 : -1;
  ActionList legal;
  game_.legal_actions(&positions_[id * words_], legal);
  const std::size_t first = found.steps.size();
  found.positions.resize((first + legal.size() + 1) * words_);
  for (const Action action : legal) {
    const std::optional<Step> step =
        play(id, action, &found.positions[found.steps.size() * words_]);
    if (!step) continue;
    if (step->ending == win) found.steps.resize(first);
    found.steps.push_back(*step);
    if (step->ending == win) break;
  }
  // A side loses when repetition forbids all of its steps.
  if (found.steps.size() == first) found.steps.push_back({0, Side::White, -win});
  found.counts.push_back(static_cast<int>(found.steps.size() - first));
}

std::int64_t PositionGraph::expand(std::span<const Id> ids, int threads) {
  found_.resize(std::clamp<std::size_t>(ids.size() / kNodesForAThread, 1, threads));
  run_workers(static_cast<int>(found_.size()), [&](int worker) {
    Found found = std::move(found_[worker]);  // Or else threads would write to one cache line.
    found.steps.clear();
    found.counts.clear();
    for (std::size_t i = ids.size() * worker / found_.size();
         i < ids.size() * (worker + 1) / found_.size(); ++i) {
      find_steps(ids[i], found);
    }
    found_[worker] = std::move(found);
  });

  // One thread adds them, so that the graph does not depend on the number of threads.
  const std::size_t before = children_.size();
  auto parent = ids.begin();
  for (const Found& found : found_) {
    auto first = static_cast<std::uint32_t>(children_.size());
    for (const int count : found.counts) {
      nodes_[*parent].first_child = std::exchange(first, first + count);
      nodes_[*parent++].child_count = count;
    }
    for (std::size_t i = 0; i < found.steps.size(); ++i) {
      if (i + kPrefetchDistance < found.steps.size()) {
        __builtin_prefetch(&slots_[first_slot(found.steps[i + kPrefetchDistance].key)]);
        __builtin_prefetch(
            &positions_[slots_[first_slot(found.steps[i + kPrefetchDistance / 2].key)].id *
                        words_]);
      }
      children_.push_back(add(found.steps[i], &found.positions[i * words_]));
    }
  }
  return static_cast<std::int64_t>(children_.size() - before);
}

/// The slot that holds a position, or else the free one where it belongs.
std::size_t PositionGraph::slot_of(std::uint32_t key, const Game::Word* position) const {
  for (std::size_t slot = first_slot(key);; slot = first_slot(slot + 1)) {
    const auto [held_key, id] = slots_[slot];
    if (id == 0) return slot;
    if (held_key == key && std::equal(position, position + words_, &positions_[id * words_]))
      return slot;
  }
}

const PositionGraph::Node* PositionGraph::find(std::span<const Game::Word> position) const {
  const Id id = slots_[slot_of(key_of(position.data()), position.data())].id;
  return id == 0 ? nullptr : &nodes_[id];
}

std::array<int, 2> PositionGraph::sure_outcomes(const State& state) const {
  std::array sure{-1, -1};
  const Node* node = find(state.words());
  if (node == nullptr) return sure;
  const int turns = turns_left(state, Guarantee::kMostTurns);
  for (const Side side : {Side::White, Side::Black}) {
    for (const int goal : {0, 1}) {
      const Guarantee guarantee = node->guarantee(side, goal);
      // The turns needed fall along a proof, so it meets only positions that need fewer.
      const auto may_spoil_it = [&](std::span<const Game::Word> position) {
        const Node* repeated = find(position);
        return repeated != nullptr && repeated->guarantee(side, goal).needs < guarantee.needs &&
               !may_stop(*repeated, side, goal) && !repeated_.contains(position);
      };
      const bool has_time = guarantee.needs <= turns && guarantee.needs < Guarantee::kMostTurns;
      if (turns < guarantee.holds ||
          (has_time && std::ranges::none_of(state.repeated_positions(), may_spoil_it))) {
        sure[index_of(side)] = goal;
      }
    }
  }
  return sure;
}

PositionGraph::Id PositionGraph::node_of(const State& state) {
  const Game::Word* position = state.words().data();
  return add({key_of(position), state.to_move(), std::nullopt}, position);
}

PositionGraph::Id PositionGraph::add(const Step& step, const Game::Word* position) {
  if (step.ending) return *step.ending + 1;
  Slot& slot = slots_[slot_of(step.key, position)];
  if (slot.id != 0) return slot.id;
  const auto id = static_cast<Id>(nodes_.size());
  slot = {step.key, id};
  Node& node = nodes_.emplace_back(Node{.mover = step.mover, .lead = lead_in(position)});
  for (const Side side : {Side::White, Side::Black}) {
    for (const int goal : {0, 1})
      node.guarantee(side, goal).holds = may_stop(node, side, goal) ? 1 : 0;
  }
  positions_.insert(positions_.end(), position, position + words_);
  if (2 * nodes_.size() > slots_.size()) grow_slots();
  return id;
}

void PositionGraph::grow_slots() {
  for (const Slot& old : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
    if (old.id == 0) continue;
    std::size_t slot = first_slot(old.key);
    while (slots_[slot].id != 0) slot = first_slot(slot + 1);
    slots_[slot] = old;
  }
}

}  // namespace orbital
