#include "search/solver/general/history_search.hpp"

#include <limits>

#include "search/solver/bare_position.hpp"
#include "search/solver/kinds.hpp"

namespace orbital {
namespace {

/// Few lines meet again, so a larger table would cost more to clear than it saves.
constexpr std::size_t kMostTableBytes = std::size_t{16} << 20;

class HistorySolver final : public BoundsSolver {
 public:
  using BoundsSolver::BoundsSolver;

 private:
  void settle(const State& state, std::vector<StepBounds>& steps, Wanted wanted) override {
    Allowance allowance(limits_);
    HistorySearch search(state, allowance, limits_.memory_bytes);
    settle_in_rounds(steps, wanted, allowance, std::ref(search));
  }
};

}  // namespace

HistorySearch::HistorySearch(const State& state, Allowance& allowance, std::size_t memory_bytes,
                             KnownOutcomes known)
    : state_(state),
      root_steps_(state.steps()),
      allowance_(allowance),
      known_(std::move(known)),
      table_(std::min(memory_bytes, kMostTableBytes)),
      levels_(kMostSteps + 1) {}

std::array<int, 2> HistorySearch::sure_outcomes() const {
  if (!state_.finished()) return known_ ? known_(state_) : std::array{-1, -1};
  return {state_.result()->value_for(Side::White), state_.result()->value_for(Side::Black)};
}

StepBounds HistorySearch::known_bounds(Action action) {
  const int mover = index_of(state_.to_move());
  state_.play(action);
  const std::array<int, 2> sure = sure_outcomes();
  state_.undo();
  return {action, sure[mover], -sure[1 - mover]};
}

std::optional<bool> HistorySearch::operator()(Action action, int goal, std::int64_t positions) {
  const StepBounds known = known_bounds(action);
  if (known.lower >= goal || known.upper < goal) return known.lower >= goal;
  end_ = allowance_.spent() + positions;
  // A line that is cut short counts against the claim, so each side's claim needs its own search.
  const Side mover = state_.to_move();
  for (int depth = 1; depth <= kMostSteps && !is_stopped(); depth += 1 + depth / 4) {
    if (proves_after(action, {mover, goal}, depth, {})) return true;
    if (proves_after(action, {opponent(mover), 1 - goal}, depth, {})) return false;
  }
  return std::nullopt;
}

/// `history` is a hash of the positions since the root that the rules remember, in any order.
bool HistorySearch::proves_after(Action action, Claim claim, int depth, BoundsTable::Key history) {
  const Side mover = state_.to_move();
  state_.play(action);
  const Game& game = state_.game();
  const bool may_repeat =
      state_.to_move() != mover && game.history_rules().repetition != Repetition::Ignored;
  if (may_repeat || game.reads_earlier_boards()) {
    const BoundsTable::Key key = position_key(state_.words());
    history.bits += scramble(key.bits + (may_repeat ? 1 : 0));
    history.salt += scramble(key.bits ^ key.salt);
  }
  const bool is_proven = proves(claim, depth, history);
  state_.undo();
  return is_proven;
}

bool HistorySearch::proves(Claim claim, int depth, BoundsTable::Key history) {
  const BoundsTable::Key position = position_key(state_.words());
  const BoundsTable::Key key{scramble(position.bits + state_.turns()) ^ history.bits,
                             position.salt + history.salt};
  const Side mover = state_.to_move();
  const bool claimant_moves = mover == claim.side;
  // The mover needs this outcome to prove the claim, or to refute it.
  const int goal = claimant_moves ? claim.outcome : 1 - claim.outcome;
  const BoundsTable::Bounds stored = table_.find(key);
  if (stored.lower >= goal || stored.upper < goal) return (stored.lower >= goal) == claimant_moves;
  if (is_stopped()) return false;

  Level& level = levels_[state_.steps() - root_steps_];
  level.candidates.clear();
  const std::int64_t spent_before = allowance_.spent();
  for (const Action action : state_.legal_actions()) {
    allowance_.spend(1);
    state_.play(action);
    const std::array<int, 2> sure = sure_outcomes();
    const bool does_it = sure[index_of(mover)] >= goal;
    const bool is_open = !does_it && -sure[index_of(opponent(mover))] >= goal;
    if (is_open) {
      const int heuristic = depth > 1 ? state_.heuristic() : 0;
      const int promise = state_.to_move() == mover ? heuristic : -heuristic;
      level.candidates.push_back(
          {action == level.killer ? std::numeric_limits<int>::max() : promise, action});
    }
    state_.undo();
    if (does_it) return claimant_moves;
    if (is_open && depth == 1 && !claimant_moves) return false;
  }
  if (depth == 1) return !claimant_moves;

  std::ranges::stable_sort(level.candidates, std::greater(), &Candidate::promise);
  const auto decisive = std::ranges::find_if(level.candidates, [&](const Candidate& candidate) {
    return proves_after(candidate.action, claim, depth - 1, history) == claimant_moves;
  });
  const bool is_decided = decisive != level.candidates.end();
  if (is_decided) level.killer = decisive->action;
  if (is_decided != claimant_moves) return false;
  table_.add(key, BoundsTable::Bounds::of(goal, claimant_moves), allowance_.spent() - spent_before);
  return true;
}

std::unique_ptr<Solver> make_history_solver(const SolverLimits& limits) {
  return std::make_unique<HistorySolver>(limits);
}

}  // namespace orbital
