#include "search/mcts/search.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <numeric>
#include <utility>

#include "core/support/log.hpp"
#include "search/mcts/lines.hpp"
#include "search/mcts/ranking.hpp"
#include "search/mcts/selection.hpp"

namespace orbital {
namespace {

/// Nearer to the turn limit than this, the number of turns played matters too much for lines of
/// different lengths to share a node.
constexpr int kFewestTurnsLeftInGraph = 24;

/// A shorter search uses no solver, so that it measures its network alone.
constexpr int kSimulationsWithoutSolver = 1000;
/// A solver tries about so many positions in the time of one simulation.
constexpr std::int64_t kSolvedEachVisit = 25;

/// A position that is decided, or has one step left worth trying, needs no evaluation.
bool is_forced(const Node& node) {
  return node.proof.known || (!node.is_chance && node.open_steps() == 1);
}

/// A solver leaves the steps of a lost position unranked, so it takes a search to resist longest.
bool is_solved_loss(const Node& node) {
  return node.proof.steps == Proof::kUnknownSteps && node.proof.loses(node.mover) &&
         !node.counts_margin;
}

/// A search is usually one step on from the last, and playing that step is quicker than copying.
void catch_up(std::optional<State>& copy, const State& state) {
  if (!copy || !state.continues(*copy)) {
    copy = state;
    return;
  }
  copy->freeze_repetitions(false);
  while (copy->steps() < state.steps()) copy->play(state.action_at(copy->steps()));
}

/// Where a step may not repeat a position, the line decides which steps are legal. A proof of a
/// margin has no length that could be held against a turn limit. Dice may return to a position
/// without any ending.
bool can_be_graph(const State& state) {
  const Game& game = state.game();
  const auto [repetition, max_turns] = game.history_rules();
  return !game.reads_earlier_boards() && !game.has_chance() &&
         repetition != Repetition::Forbidden && (max_turns == 0 || !game.layout().has_margin()) &&
         state.turns_left() >= kFewestTurnsLeftInGraph;
}

/// The order of a node's steps must be that of `query.legal`, as it is before any is selected.
void take_priors(Node& node, const Query& query) {
  if (node.is_chance) return;
  const std::span<Edge> edges = node.edges();
  const std::span<UntriedStep> untried = node.untried();
  auto edge = edges.begin();
  auto step = untried.begin();
  for (int i = 0; i < query.legal.size(); ++i) {
    const float prior = std::max(query.priors[i], UntriedStep::kSmallestPrior);
    if (edge != edges.end() && edge->action == query.legal[i]) {
      (edge++)->prior = prior;
    } else if (step != untried.end()) {
      *step++ = {query.legal[i], prior};
    }
  }
  node.order_untried();
}

void take_probabilities(Node& node, const State& state) {
  node.is_chance = true;
  for (UntriedStep& step : node.untried()) {
    const auto probability = static_cast<float>(state.probability(step.action()));
    step = {step.action(), std::max(probability, UntriedStep::kSmallestPrior)};
  }
}

/// Numbers all searches, so that a descent can tell when its copy of the root is out of date.
std::atomic<std::uint64_t> searches_begun = 0;

}  // namespace

Search::Search(const SearchSettings& settings, std::size_t max_bytes)
    : wanted_selection_(settings.selection), settings_(settings), tree_(max_bytes) {}

void Search::forget() {
  tree_.clear(false);
  if (wanted_selection_ == Selection::Puct) solver_schedule_.forget();
}

NodeId Search::find_in_tree(const State& state, bool as_graph) const {
  if (tree_.empty() || aborted_ || !focus_.only.empty() || tree_.is_graph() != as_graph ||
      !state.continues(*root_state_)) {
    return kNoNode;
  }
  if (as_graph) {
    const bool proofs_hold = longest_proof_ < state.turns_left() &&
                             state.repeated_count() == root_state_->repeated_count();
    return proofs_hold ? tree_.find(state.key()) : kNoNode;
  }
  NodeId id = tree_.root();
  for (int step = root_state_->steps(); step < state.steps() && id != kNoNode; ++step) {
    const auto edges = tree_.node(id).edges();
    const auto edge = std::ranges::find(edges, state.action_at(step), &Edge::action);
    id = edge != edges.end() ? edge->child : kNoNode;
  }
  return id;
}

void Search::begin(const State& state, std::int64_t simulations, std::uint64_t seed,
                   const Focus& focus) {
  const bool suits_gumbel = simulations < kMostSimulations && focus.lines == 1;
  settings_.selection =
      wanted_selection_ == Selection::Gumbel && !suits_gumbel ? Selection::Puct : wanted_selection_;
  const bool is_rollouts = settings_.selection == Selection::Uct;
  settings_.contrast = state.game().has_chance() && !is_rollouts ? kContrastWithChance : 1;
  const bool as_graph = settings_.selection == Selection::Puct && can_be_graph(state);
  NodeId id = focus.only.empty() ? find_in_tree(state, as_graph) : kNoNode;
  if (id != kNoNode && is_solved_loss(tree_.node(id))) id = kNoNode;
  focus_ = focus;
  catch_up(root_state_, state);
  ActionList steps = state.legal_actions();
  if (!focus.only.empty())
    steps.remove_if([&](Action action) { return std::ranges::count(focus.only, action) == 0; });
  if (id == kNoNode) {
    tree_.clear(as_graph);
    longest_proof_ = 0;
    id = add_node(*root_state_, steps);
    if (!is_forced(tree_.node(id))) tree_.node(id).stage = Node::Stage::NeedsEvaluation;
    if (as_graph) tree_.publish(id, state.key());
  }
  tree_.set_root(id, steps);

  Node& top = tree_.node(tree_.root());
  // Even without proofs, a win that is one step away is taken.
  if (!settings_.proofs) prove_endings_at_root(top);
  if (settings_.exhaustive && !top.evaluated) top.stage = Node::Stage::NeedsEvaluation;
  search_number_ = ++searches_begun;
  seed_ = seed;
  budget_ = std::min<std::int64_t>(simulations, kMostSimulations - top.visits);
  started_ = 0;
  completed_ = 0;
  completed_when_full_ = -1;
  prunings_ = 0;
  is_full_ = false;
  out_of_memory_ = false;
  aborted_ = false;
  start_halving();
}

void Search::start_halving() {
  if (settings_.selection == Selection::Gumbel) {
    halving_.begin(root(), settings_, budget_, Random(seed_));
  }
}

void Search::prove_endings_at_root(Node& top) {
  for (Edge& edge : top.edges()) {
    root_state_->play(edge.action);
    if (root_state_->finished()) edge.estimate = Estimate::of_end(*root_state_);
    root_state_->undo();
  }
  top.update_proof();
}

/// Gives each step that ends the game a proven edge. Returns false if there is no room.
bool Search::prove_endings(Node& node, State& state, const ActionList& steps) {
  const Action first_ending = state.first_ending_action();
  for (const Action action : steps) {
    if (action < first_ending || !state.is_ended_by(action)) continue;
    const auto step = std::ranges::find(node.untried(), action, &UntriedStep::action);
    if (!tree_.add_edge(node, static_cast<int>(step - node.untried().begin()))) return false;
    state.play(action);
    node.edges().back().estimate = Estimate::of_end(state);
    state.undo();
  }
  if (node.edge_count > 0) node.update_proof();
  return true;
}

/// Unless the node is forced, the caller owes it an evaluation.
NodeId Search::add_node(State& state, const ActionList& steps) {
  const NodeId id = tree_.add(state.to_move(), steps);
  if (id == kNoNode) return kNoNode;
  Node& node = tree_.node(id);
  node.counts_margin = state.game().layout().has_margin();
  if (state.is_chance()) take_probabilities(node, state);
  const bool ends_by_line_length = tree_.is_graph() && state.turns_left() == 1;
  if (settings_.proofs && !ends_by_line_length && !prove_endings(node, state, steps))
    return kNoNode;
  if (is_forced(node)) node.stage = Node::Stage::Ready;
  if (is_forced(node) || node.is_chance) node.order_untried();
  return id;
}

bool Search::is_done(const Node& top) const {
  // Whatever the budget, the value of a roll needs all its outcomes.
  if (top.is_chance && !top.has_all_values() && !out_of_memory_) return false;
  if (started_ >= budget_ || out_of_memory_) return true;
  if (!settings_.exhaustive) return is_forced(top);
  return std::ranges::all_of(top.edges(), [](const Edge& e) { return e.estimate.proof.known; });
}

/// Returns the index of an edge, which it adds if the step is untried, or nothing without room.
std::optional<int> Search::select(Node& node, Descent& descent) {
  const bool is_root = descent.path_.empty();
  if (is_root) descent.query.seed = derive_seed(seed_, ++started_);
  const int chosen = [&] {
    if (node.is_chance) return select_outcome(node);
    if (is_root && focus_.lines > 1) return select_for_lines(node, settings_, focus_.lines);
    if (settings_.selection == Selection::Gumbel)
      return is_root ? halving_.select(node, settings_) : select_gumbel(node, settings_);
    if (settings_.selection == Selection::Puct) return select_puct(node, settings_);
    return select_uct(node, settings_, descent.query.seed);
  }();
  if (chosen < node.edge_count) return chosen;
  if (!tree_.add_edge(node, chosen - node.edge_count)) return std::nullopt;
  node.order_untried();
  return node.edge_count - 1;
}

void Search::return_to_root(Descent& descent) const {
  if (descent.state_) descent.state_->rewind(descent.root_steps_);
  if (std::exchange(descent.search_number_, search_number_) != search_number_) {
    catch_up(descent.state_, *root_state_);
    descent.state_->freeze_repetitions(tree_.is_graph());
    descent.root_steps_ = root_state_->steps();
  }
  descent.path_.clear();
  descent.query.seed = seed_;
}

// A descent holds one node's lock at a time, so threads cannot deadlock, and does not recurse.
Search::Gathered Search::gather(Descent& descent) {
  if (aborted_.load(std::memory_order_relaxed)) return Gathered::Done;
  if (is_full_.load(std::memory_order_relaxed)) return Gathered::Full;
  return_to_root(descent);
  State& state = *descent.state_;
  for (Node* node = &tree_.node(tree_.root());;) {
    std::unique_lock lock(node->lock);
    const bool is_root = descent.path_.empty();
    if (node->stage == Node::Stage::NeedsEvaluation) {
      node->stage = Node::Stage::BeingEvaluated;
      lock.unlock();
      state.legal_actions(descent.query.legal);
      return hand_out(descent, *node);
    }
    if (node->stage == Node::Stage::BeingEvaluated) {
      lock.unlock();
      return abandon(descent, Gathered::Collision);
    }
    if (is_root && is_done(*node)) return Gathered::Done;
    if (try_to_solve(*node, lock, descent) && is_root) continue;
    if (!is_root && node->proof.known) {
      const Estimate estimate = node->estimate(settings_.sharpness());
      lock.unlock();
      return back_up(descent, estimate);
    }

    const std::optional<int> index = select(*node, descent);
    if (!index) {
      lock.unlock();
      return abandon(descent, Gathered::Full);
    }
    Edge& edge = node->edges()[*index];
    ++edge.pending;
    descent.path_.push_back({node, *index});
    const Arrival arrival = follow(edge, descent);
    lock.unlock();
    if (arrival.estimate) return back_up(descent, *arrival.estimate);
    if (arrival.node == nullptr) return abandon(descent, Gathered::Full);
    node = arrival.node;
    if (!arrival.is_leaf) continue;
    lock = std::unique_lock(node->lock);
    if (!try_to_solve(*node, lock, descent)) return hand_out(descent, *node);
  }
}

// In a graph, an ending that depends on the line taken gives a value but never a proof. Every proof
// then rests on earlier ones, so none of its lines returns to a position.
Search::Arrival Search::follow(Edge& edge, Descent& descent) {
  if (edge.estimate.proof.known) return {.estimate = edge.estimate};
  State& state = *descent.state_;
  state.play(edge.action);
  if (state.finished())
    return {.estimate = Estimate{for_white(*state.result()), {}, state.margin_share()}};

  if (edge.child == kNoNode && tree_.is_graph()) edge.child = tree_.find(state.key());
  if (edge.child == kNoNode) {
    state.legal_actions(descent.query.legal);
    edge.child = add_node(state, descent.query.legal);
    if (edge.child == kNoNode) return {};
    Node& added = tree_.node(edge.child);
    const bool is_leaf = added.stage == Node::Stage::BeingEvaluated;
    if (tree_.is_graph()) tree_.publish(edge.child, state.key());
    return {.node = &added, .is_leaf = is_leaf};
  }
  Node* const child = &tree_.node(edge.child);
  if (tree_.is_graph() && std::ranges::count(descent.path_, child, &Descent::Choice::node) > 0) {
    const Result endless = state.result_if_stopped("repetition");
    return {.estimate = Estimate{for_white(endless), {}, state.margin_share()}};
  }
  return {.node = child};
}

/// Returns whether it has proven the node. It releases the node's lock while the solver works.
bool Search::try_to_solve(Node& node, std::unique_lock<SpinLock>& lock, Descent& descent) {
  if (descent.solver == nullptr || node.proof.known || simulations() < kSimulationsWithoutSolver ||
      (descent.path_.empty() && !focus_.only.empty())) {
    return false;
  }
  const State& state = *descent.state_;
  const std::int64_t earned = kSolvedEachVisit * (node.visits + std::int64_t{1});
  const auto bits = static_cast<std::uint8_t>(std::bit_width(static_cast<std::uint64_t>(earned)));
  if (bits <= node.solver_budget_bits || !solver_schedule_.is_due(state.steps(), earned))
    return false;
  node.solver_budget_bits = bits;
  lock.unlock();
  // Efforts vary widely, so an attempt may run well over the usual.
  const EndgameSolver::Attempt attempt =
      descent.solver->solve(state, 3 * earned, *descent.solver_should_stop);
  solver_schedule_.record(state.steps(), attempt);
  lock.lock();
  if (!attempt.solution || node.proof.known) return node.proof.known;

  const auto [best, outcome, margin] = *attempt.solution;
  const auto step = std::ranges::find(node.untried(), best, &UntriedStep::action);
  if (step != node.untried().end() &&
      !tree_.add_edge(node, static_cast<int>(step - node.untried().begin()))) {
    return false;
  }
  const auto for_white = static_cast<std::int8_t>(node.mover == Side::White ? outcome : -outcome);
  Estimate& estimate = std::ranges::find(node.edges(), best, &Edge::action)->estimate;
  node.proof = {true, for_white, Proof::kUnknownSteps};
  if (!estimate.proof.known)
    estimate = {WhiteWdl::certain(for_white), node.proof, signed_for(node.mover, margin)};
  node.stage = Node::Stage::Ready;
  node.order_untried();
  return true;
}

Search::Gathered Search::hand_out(Descent& descent, Node& leaf) {
  descent.leaf_ = &leaf;
  descent.query.state = &*descent.state_;
  if (leaf.is_chance) descent.state_->policy_actions(descent.query.legal);
  descent.state_->encode(descent.query.input);
  return Gathered::Leaf;
}

bool Search::gather_to_leaf(Descent& descent) {
  for (;;) {
    const Gathered gathered = gather(descent);
    if (gathered == Gathered::Full) make_room();
    if (gathered == Gathered::Leaf || gathered == Gathered::Done) return gathered == Gathered::Leaf;
  }
}

void Search::make_room() {
  if (!is_full_.exchange(false) || !tree_.make_room()) return;
  ++prunings_;
  if (std::exchange(completed_when_full_, simulations()) != simulations()) return;
  out_of_memory_ = true;
  warn("a search stopped early, since not even one line fits into its memory; raise --memory");
}

void Search::apply(Descent& descent) {
  Node& leaf = *descent.leaf_;
  Estimate estimate;
  {
    const std::scoped_lock lock(leaf.lock);
    take_priors(leaf, descent.query);
    leaf.evaluation = for_white(descent.query.wdl, leaf.mover);
    leaf.evaluated_margin = signed_for(leaf.mover, descent.query.margin);
    leaf.evaluated = true;
    leaf.stage = Node::Stage::Ready;
    if (descent.path_.empty()) {
      start_halving();
      return;
    }
    // Where a margin counts, a leaf may have a step that wins at once.
    estimate = leaf.counts_margin ? leaf.estimate(0) : leaf.own_estimate();
  }
  back_up(descent, estimate);
}

/// A graph's proofs know no turn limit, so one counts only if it is shorter than the turns left.
bool Search::admits(const Proof& proof) {
  if (!tree_.is_graph() || root_state_->game().history_rules().max_turns == 0) return true;
  if (proof.steps >= root_state_->turns_left()) return false;
  for (int longest = longest_proof_;
       longest < proof.steps && !longest_proof_.compare_exchange_weak(longest, proof.steps);) {
  }
  return true;
}

Search::Gathered Search::back_up(Descent& descent, Estimate estimate) {
  for (auto step = descent.path_.rbegin(); step != descent.path_.rend(); ++step) {
    Node& node = *step->node;
    const std::scoped_lock lock(node.lock);
    Edge& edge = node.edges()[step->edge];
    --edge.pending;
    ++edge.visits;
    ++node.visits;
    if (estimate.proof.known && !admits(estimate.proof)) estimate.proof = {};
    // Another thread may have proven the edge while this estimate was on its way.
    if (estimate.proof.known || !edge.estimate.proof.known) edge.estimate = estimate;
    if (estimate.proof.known) node.update_proof();
    if (step + 1 != descent.path_.rend()) estimate = node.estimate(settings_.sharpness());
  }
  completed_.fetch_add(1, std::memory_order_relaxed);
  return Gathered::Complete;
}

Search::Gathered Search::abandon(Descent& descent, Gathered cause) {
  for (const auto [node, edge] : descent.path_) {
    const std::scoped_lock lock(node->lock);
    --node->edges()[edge].pending;
    if (node != &root()) continue;
    --started_;
    halving_.cancel(edge);
  }
  if (cause == Gathered::Full) is_full_ = true;
  return cause;
}

std::vector<int> Search::ranked_edges() {
  const Node& top = root();
  const int best = best_edge();
  std::vector<int> order(top.edge_count);
  std::iota(order.begin(), order.end(), 0);
  if (top.is_chance) return order;
  std::ranges::stable_sort(order, [&](int a, int b) {
    if (a == best || b == best) return a == best && b != best;
    return is_better(top.edges()[a], top.edges()[b], top.mover, settings_);
  });
  if (focus_.lines > 1) put_lines_first(top, focus_.lines, order);
  return order;
}

int Search::best_edge() {
  if (settings_.selection == Selection::Gumbel && !root().proof.known && !root().is_chance) {
    return or_proven_edge(root(), halving_.winner(root(), settings_));
  }
  return most_promising_edge(root(), settings_);
}

}  // namespace orbital
