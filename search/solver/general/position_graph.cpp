#include "search/solver/general/position_graph.hpp"

#include "core/support/parallel.hpp"
#include "search/solver/bare_position.hpp"

namespace orbital {
namespace {

/// Beside its position: a node, its slots, and its part in a retrograde analysis.
constexpr std::size_t kNodeBytes = sizeof(PositionGraph::Node) + 32 + 56;
constexpr std::size_t kChildBytes = 4 * sizeof(PositionGraph::Id);
/// With more, nodes and children could not be numbered in 32 bits.
constexpr std::size_t kMostBytes = std::size_t{60} << 30;
constexpr std::size_t kNodesForAThread = 128;
constexpr std::size_t kPrefetchDistance = 12;

}  // namespace

PositionGraph::PositionGraph(const Game& game, std::size_t bytes)
    : game_(game),
      words_(game.position_words()),
      bytes_(std::min(bytes, kMostBytes)),
      slots_(1024) {
  for (const int for_white : {-1, 0, 1}) {
    nodes_.push_back(
        {.sure = {static_cast<std::int8_t>(for_white), static_cast<std::int8_t>(-for_white)}});
  }
  positions_.resize(nodes_.size() * words_);
}

bool PositionGraph::is_full() const {
  return nodes_.size() * (kNodeBytes + words_ * sizeof(Game::Word)) +
             children_.size() * kChildBytes >=
         bytes_;
}

PositionGraph::Step PositionGraph::play(const Game::Word* position, Action action,
                                        Game::Word* next) const {
  const Game::Status status = game_.play(position, action, next);
  if (status.result) return {0, status.mover, status.result->value_for(Side::White)};
  return {static_cast<std::uint32_t>(position_key({next, words_})), status.mover, std::nullopt};
}

PositionGraph::Id PositionGraph::after(const Game::Word* position, Action action) {
  BarePosition next(words_);
  return add(play(position, action, next.data()), next.data());
}

void PositionGraph::find_steps(Id id, Found& found) const {
  const Game::Word* position = &positions_[id * words_];
  const int win = nodes_[id].mover == Side::White ? 1 : -1;
  ActionList legal;
  game_.legal_actions(position, legal);
  const std::size_t first = found.steps.size();
  found.positions.resize((first + legal.size()) * words_);
  for (const Action action : legal) {
    const Step step = play(position, action, &found.positions[found.steps.size() * words_]);
    if (step.ending == win) found.steps.resize(first);
    found.steps.push_back(step);
    if (step.ending == win) break;
  }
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
        __builtin_prefetch(&slots_[slot_of(found.steps[i + kPrefetchDistance].key)]);
        __builtin_prefetch(
            &positions_[slots_[slot_of(found.steps[i + kPrefetchDistance / 2].key)].id * words_]);
      }
      children_.push_back(add(found.steps[i], &found.positions[i * words_]));
    }
  }
  return static_cast<std::int64_t>(children_.size() - before);
}

PositionGraph::Id PositionGraph::add(const Step& step, const Game::Word* position) {
  if (step.ending) return *step.ending + 1;
  std::size_t slot = slot_of(step.key);
  for (; slots_[slot].id != 0; slot = slot_of(slot + 1)) {
    const auto [key, id] = slots_[slot];
    if (key == step.key && std::equal(position, position + words_, &positions_[id * words_]))
      return id;
  }
  const auto id = static_cast<Id>(nodes_.size());
  slots_[slot] = {step.key, id};
  const std::optional<Side> leader = game_.leader(position);
  nodes_.push_back({.mover = step.mover,
                    .lead = static_cast<std::int8_t>(Result{leader, ""}.value_for(Side::White))});
  positions_.insert(positions_.end(), position, position + words_);
  if (2 * nodes_.size() > slots_.size()) grow_slots();
  return id;
}

void PositionGraph::grow_slots() {
  for (const Slot& old : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
    if (old.id == 0) continue;
    std::size_t slot = slot_of(old.key);
    while (slots_[slot].id != 0) slot = slot_of(slot + 1);
    slots_[slot] = old;
  }
}

}  // namespace orbital
