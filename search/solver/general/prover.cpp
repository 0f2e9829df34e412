#include "search/solver/general/prover.hpp"

#include <cmath>

namespace orbital {
namespace {

/// With fewer positions below a node, the table and the ordering cost more than they save.
constexpr float kOrderedEffort = 25;
/// With more positions below a node, a search with the heuristic repays its cost in ordering steps.
constexpr float kSearchedEffort = 10'000;
constexpr float kEffortEachStep = 6;
constexpr int kDeepestEstimate = 6;
/// A step with few replies is quick to prove, so twice as many count this much against it.
constexpr float kReplyWeight = 25;
constexpr float kSharedEffort = 100;
constexpr int kWon = 1'000'000;
constexpr int kPositionsEachReport = 256;

}  // namespace

Prover::Prover(const State& state, Knowledge& knowledge, Allowance& allowance)
    : game_(state.game()),
      words_(game_.position_words()),
      root_(state.words().begin(), state.words().end()),
      root_mover_(state.to_move()),
      knowledge_(knowledge),
      allowance_(allowance),
      levels_(kDeepest + kDeepestEstimate + 3) {}

std::optional<bool> Prover::prove(const Question& question) {
  question_ = question;
  is_stopped_ = false;
  Game::Word* next = room(0, 1);
  const Game::Status status = game_.play(root_.data(), question.action, next);
  if (status.result) return status.result->value_for(root_mover_) >= question.goal;
  const Proof proof = descend({next, status.mover}, root_mover_, question.goal, 1);
  allowance_.spend(positions_ - std::exchange(reported_, positions_));
  if (proof == Proof::Open) return std::nullopt;
  return proof == Proof::Yes;
}

Game::Word* Prover::room(int ply, int positions) {
  std::vector<Game::Word>& words = levels_[ply].positions;
  const auto size = static_cast<std::size_t>(positions) * words_;
  if (words.size() < size) words.resize(size);
  return words.data();
}

void Prover::count(int positions) {
  positions_ += positions;
  if (positions_ - reported_ < kPositionsEachReport) return;
  allowance_.spend(positions_ - std::exchange(reported_, positions_));
  is_stopped_ = allowance_.spent() >= question_.end || allowance_.is_spent() ||
                (question_.is_answered != nullptr && *question_.is_answered);
}

/// Whether `parent` gets `goal` in the position after that side's step.
Prover::Proof Prover::descend(Node child, Side parent, int goal, int ply) {
  if (ply > question_.depth || is_stopped_) return Proof::Open;
  const bool moves_again = child.mover == parent;
  const Proof proof = search(child, moves_again ? goal : 1 - goal, ply);
  if (moves_again || proof == Proof::Open) return proof;
  return proof == Proof::Yes ? Proof::No : Proof::Yes;
}

Prover::Proof Prover::search(const Node& node, int goal, int ply) {
  Level& level = levels_[ply];
  const bool is_to_the_end = question_.depth == kDeepest;
  const bool is_large = is_to_the_end ? level.effort >= kOrderedEffort : ply < question_.depth;
  const BoundsTable::Key key =
      is_large && node.key.bits == 0 ? position_key({node.position, root_.size()}) : node.key;
  if (is_large) {
    const BoundsTable::Bounds known = knowledge_.table.find(key);
    if (known.lower >= goal) return Proof::Yes;
    if (known.upper < goal) return Proof::No;
  }

  ActionList legal;
  game_.legal_actions(node.position, legal);
  const std::int64_t before = positions_;
  const Proof proof =
      is_large ? try_best_first(node, legal, goal, ply) : try_in_turn(node, legal, goal, ply);
  if (proof == Proof::Open) return proof;
  if (is_to_the_end) level.effort += (static_cast<float>(positions_ - before) - level.effort) / 16;
  if (is_large)
    knowledge_.table.add(key, BoundsTable::Bounds::of(goal, proof == Proof::Yes),
                         positions_ - before);
  return proof;
}

Prover::Proof Prover::try_in_turn(const Node& node, const ActionList& legal, int goal, int ply) {
  Game::Word* next = room(ply, 1);
  Proof all = Proof::No;
  for (const Action action : legal) {
    count(1);
    const Game::Status status = game_.play(node.position, action, next);
    if (status.result && status.result->value_for(node.mover) >= goal) return Proof::Yes;
    if (status.result) continue;
    const Proof proof = descend({next, status.mover}, node.mover, goal, ply + 1);
    if (proof == Proof::Yes) return proof;
    if (proof == Proof::Open) all = proof;
  }
  return all;
}

Prover::Proof Prover::try_best_first(const Node& node, const ActionList& legal, int goal, int ply) {
  std::vector<Node>& children = levels_[ply].children;
  children.clear();
  count(legal.size());
  Game::Word* next = room(ply, legal.size());
  const bool are_kept = levels_[ply + 1].effort >= kOrderedEffort;
  for (const Action action : legal) {
    const Game::Status status = game_.play(node.position, action, next);
    if (status.result && status.result->value_for(node.mover) >= goal) return Proof::Yes;
    if (status.result) continue;
    const auto key = are_kept ? position_key({next, root_.size()}) : BoundsTable::Key{};
    if (are_kept) knowledge_.table.prefetch(key);
    children.push_back({next, status.mover, key, action});
    next += words_;
  }
  // A step that is known to do spares the search of those before it.
  const auto is_known_to_do = [&](const Node& child) {
    const BoundsTable::Bounds known = knowledge_.table.find(child.key);
    return (child.mover == node.mover ? known.lower : -known.upper) >= goal;
  };
  if (are_kept && std::ranges::any_of(children, is_known_to_do)) return Proof::Yes;
  if (children.size() > 1) order(node.mover, ply);

  const bool is_shared =
      are_kept && question_.is_answered != nullptr && levels_[ply].effort >= kSharedEffort;
  const std::size_t first_turns = children.size();
  Proof all = Proof::No;
  for (std::size_t i = 0; i < children.size(); ++i) {
    const Node child = children[i];
    std::atomic<std::uint64_t>& busy = knowledge_.busy[child.key.bits % knowledge_.busy.size()];
    // The first step is often the only one needed, so every thread helps with it.
    const bool may_wait = is_shared && i > 0 && i < first_turns;
    if (may_wait && busy.exchange(child.key.bits) == child.key.bits) {
      children.push_back(child);
      continue;
    }
    const Proof proof = descend(child, node.mover, goal, ply + 1);
    if (may_wait) busy = 0;
    if (proof == Proof::Yes) return proof;
    if (proof == Proof::Open) all = proof;
  }
  return all;
}

/// Good steps first, and among those the ones that are quick to prove.
void Prover::order(Side mover, int ply) {
  Level& level = levels_[ply];
  int depth = 0;
  float effort = kSearchedEffort;
  while (question_.depth == kDeepest && effort <= level.effort && depth < kDeepestEstimate) {
    effort *= kEffortEachStep;
    ++depth;
  }
  for (Node& child : level.children) {
    ActionList replies;
    game_.legal_actions(child.position, replies);
    const float for_its_mover =
        static_cast<float>(estimate(child.position, child.mover, depth, -kWon, kWon, ply + 1)) +
        kReplyWeight * std::log2(static_cast<float>(replies.size()));
    child.promise = child.mover == mover ? for_its_mover : -for_its_mover;
  }
  std::ranges::sort(level.children, std::greater(),
                    [](const Node& child) { return std::pair(child.promise, child.action); });
}

int Prover::estimate(const Game::Word* position, Side mover, int depth, int alpha, int beta,
                     int ply) {
  if (depth == 0) return game_.heuristic(position);
  ActionList legal;
  game_.legal_actions(position, legal);
  Game::Word* next = room(ply, 1);
  for (int i = 0; i < legal.size() && alpha < beta && !is_stopped_; ++i) {
    count(1);
    const Game::Status status = game_.play(position, legal[i], next);
    if (status.result) {
      alpha = std::max(alpha, kWon * status.result->value_for(mover));
    } else if (status.mover == mover) {
      alpha = std::max(alpha, estimate(next, mover, depth - 1, alpha, beta, ply + 1));
    } else {
      alpha = std::max(alpha, -estimate(next, status.mover, depth - 1, -beta, -alpha, ply + 1));
    }
  }
  return alpha;
}

}  // namespace orbital
