#include "search/solver/neutron/table_search.hpp"

#include <algorithm>

namespace orbital {
namespace {

/// A position in which the game is already over has the depth 1 or 2, though it takes no turn.
constexpr int kMostSpareDepth = 2;
/// These bound the stack and the memory of a search.
constexpr int kMostPlies = 1000;
constexpr std::size_t kMostKnownPositions = 500'000;

}  // namespace

TableSearch::TableSearch(const TableReader& table, const State& state, Allowance& allowance)
    : game_(state.game()),
      table_(table),
      allowance_(allowance),
      turns_left_(turns_left(state, kNoLimit)),
      repeated_(state),
      steps_(steps_at(state.words().data(), state.to_move())) {
  for (const BarePosition& position : repeated_.all()) {
    const PositionText text = game_.format(position.data());
    const int depth = table_.depth(text);
    if (depth == 0) continue;
    const Side winner = value_of_depth(depth) > 0 ? text.side : opponent(text.side);
    int& least = least_repeated_depth_[index_of(winner)];
    least = std::min(least, depth);
  }
}

const TableSearch::Step& TableSearch::step(Action action) const {
  return *std::ranges::find(steps_, action, &Step::action);
}

/// It looks ahead to the start of the next turn, since the table holds only such positions.
std::vector<TableSearch::Step> TableSearch::steps_at(const Game::Word* position, Side mover) const {
  ActionList legal;
  game_.legal_actions(position, legal);
  std::vector<Step> steps;
  for (const Action action : legal) {
    Step step{.action = action, .mover = mover, .next = BarePosition(game_.position_words())};
    const Game::Status status = game_.play(position, action, step.next.data());
    step.next_mover = status.mover;
    if (status.result) {
      step.outcome = status.result->value_for(mover);
    } else if (status.mover == mover) {
      const Step best = std::ranges::max(steps_at(step.next.data(), mover), {}, &Step::merit);
      step.outcome = best.outcome;
      step.depth = best.outcome == 0 ? 0 : best.depth + 1;
    } else {
      allowance_.spend(1);
      step.depth = table_.depth(game_.format(step.next.data()));
      step.outcome = -value_of_depth(step.depth);
    }
    steps.push_back(std::move(step));
  }
  return steps;
}

std::optional<int> TableSearch::surviving_depth(Action action, std::int64_t positions) {
  end_ = allowance_.spent() + positions;
  return depth_after(step(action), turns_left_, 0);
}

std::optional<int> TableSearch::depth_after(const Step& step, int turns_left, int ply) {
  if (step.depth == 0) return 0;
  if (step.next_mover != step.mover) {
    if (--turns_left == 0 || repeated_.contains(step.next)) return std::nullopt;
  }
  if (turns_left < step.depth - kMostSpareDepth) return std::nullopt;
  const Side winner = step.outcome > 0 ? step.mover : opponent(step.mover);
  if (step.depth <= std::min(turns_left, least_repeated_depth_[index_of(winner)]))
    return step.depth;

  if (const auto found = known_.find(step.next); found != known_.end()) {
    if (turns_left >= found->second.wins_with_turns) return found->second.depth;
    if (turns_left <= found->second.fails_with_turns) return std::nullopt;
  }
  if (ply == kMostPlies || allowance_.spent() >= end_ || allowance_.is_spent()) throw Stopped();
  const std::optional<int> depth = search(step, turns_left, ply);
  if (known_.size() == kMostKnownPositions) known_.clear();
  Known& known = known_[step.next];
  if (depth) {
    known = {known.fails_with_turns, std::min(turns_left, *depth), *depth};
  } else {
    known.fails_with_turns = turns_left;
  }
  return depth;
}

/// The winner needs one step that keeps the win, and the loser must have none that escapes.
std::optional<int> TableSearch::search(const Step& step, int turns_left, int ply) {
  std::vector<Step> replies = steps_at(step.next.data(), step.next_mover);
  std::ranges::stable_sort(replies, std::greater(), &Step::merit);
  const bool winner_moves = replies.front().outcome > 0;
  const int own_turn = step.next_mover == step.mover ? 1 : 0;
  int deepest = step.depth;
  for (const Step& reply : replies) {
    if (winner_moves && reply.outcome <= 0) break;
    const std::optional<int> depth = depth_after(reply, turns_left, ply + 1);
    if (depth) deepest = std::max(deepest, *depth + own_turn);
    if (winner_moves && depth) return deepest;
    if (!winner_moves && !depth) return std::nullopt;
  }
  return winner_moves ? std::nullopt : std::optional(deepest);
}

}  // namespace orbital
