#include "search/mcts/search.hpp"

#include <algorithm>
#include <mutex>
#include <utility>

#include "core/support/log.hpp"
#include "search/mcts/ranking.hpp"
#include "search/mcts/selection.hpp"

namespace orbital {
namespace {

/// Keeps every step within reach of a long search, and its logarithm finite.
constexpr float kSmallestPrior = 1e-9F;

void prove_ending_steps(Node& node, State& state) {
  const Action first_ending = state.first_ending_action();
  bool has_ending = false;
  for (Edge& edge : node.edges()) {
    if (edge.action < first_ending || !state.is_ended_by(edge.action)) continue;
    state.play(edge.action);
    edge.estimate = Estimate::of_end(state);
    state.undo();
    has_ending = true;
  }
  if (has_ending) node.update_proof();
}

/// Unlike `Query::ask`, it reuses the node's legal steps.
void fill_query(Query& query, State& state, const Node& node) {
  query.state = &state;
  query.legal.clear();
  for (const Edge& edge : node.edges()) query.legal.add(edge.action);
  state.encode(query.input);
}

/// A position that is decided, or has one step left worth trying, needs no evaluation.
bool is_forced(const Node& node) { return node.proof.known || node.open_edges() == 1; }

/// A search is usually one step on from the last, and playing that step is quicker than copying.
void catch_up(std::optional<State>& copy, const State& state) {
  if (!copy || !state.continues(*copy)) {
    copy = state;
    return;
  }
  while (copy->steps() < state.steps()) copy->play(state.action_at(copy->steps()));
}

/// Numbers all searches, so that a descent can tell when its copy of the root is out of date.
std::atomic<std::uint64_t> searches_begun = 0;

}  // namespace

Search::Search(const SearchSettings& settings, std::size_t max_bytes)
    : wanted_selection_(settings.selection), settings_(settings), tree_(max_bytes) {}

std::optional<NodeId> Search::find_in_tree(const State& state) const {
  if (tree_.empty() || aborted_ || !state.continues(*root_state_)) return std::nullopt;
  NodeId id = kRoot;
  for (int step = root_state_->steps(); step < state.steps(); ++step) {
    const auto edges = tree_.node(id).edges();
    const auto edge = std::ranges::find(edges, state.action_at(step), &Edge::action);
    if (edge == edges.end() || edge->child == kNoChild) return std::nullopt;
    id = edge->child;
  }
  return id;
}

void Search::begin(const State& state, std::int64_t simulations, std::uint64_t seed) {
  const std::optional<NodeId> kept = find_in_tree(state);
  catch_up(root_state_, state);
  // A full tree would leave no room to search, so it is dropped unless it holds a proof.
  if (kept && (!out_of_memory_ || tree_.node(*kept).proof.known)) {
    tree_.reroot(*kept);
  } else {
    tree_.clear();
    add_node(*root_state_, true);
  }
  Node& top = tree_.node(kRoot);
  // Even without proofs, a win that is one step away is taken.
  if (!settings_.proofs) prove_ending_steps(top, *root_state_);
  if (settings_.exhaustive && !top.evaluated) top.stage = Node::Stage::NeedsEvaluation;
  search_number_ = ++searches_begun;
  const bool lacks_budget =
      wanted_selection_ == Selection::Gumbel && simulations >= kMostSimulations;
  settings_.selection = lacks_budget ? Selection::Puct : wanted_selection_;
  seed_ = seed;
  budget_ = std::min<std::int64_t>(simulations, kMostSimulations - top.visits);
  started_ = 0;
  completed_ = 0;
  out_of_memory_ = false;
  aborted_ = false;
  start_halving();
}

void Search::start_halving() {
  if (settings_.selection == Selection::Gumbel) {
    halving_.begin(root(), settings_, budget_, Random(seed_));
  }
}

std::optional<NodeId> Search::add_node(State& state, bool proves_endings) {
  const std::optional<NodeId> id = tree_.add(state.to_move(), state.legal_actions());
  if (!id) return std::nullopt;
  Node& node = tree_.node(*id);
  node.counts_margin = state.game().layout().has_margin();
  if (proves_endings) prove_ending_steps(node, state);
  if (is_forced(node)) node.stage = Node::Stage::Ready;
  return id;
}

bool Search::is_done(const Node& top) const {
  if (started_ >= budget_ || out_of_memory_.load(std::memory_order_relaxed)) return true;
  return settings_.exhaustive ? top.open_edges() == 0 : is_forced(top);
}

int Search::select(Node& node, Descent& descent) {
  const bool is_root = descent.path_.empty();
  if (is_root) descent.query.seed = derive_seed(seed_, ++started_);
  switch (settings_.selection) {
    case Selection::Gumbel:
      return is_root ? halving_.select(node, settings_) : select_gumbel(node, settings_);
    case Selection::Puct:
      return select_puct(node, settings_);
    case Selection::Uct:
      break;
  }
  return select_uct(node, settings_, static_cast<int>(descent.query.seed % node.edge_count));
}

// A descent holds one node's lock at a time, so threads cannot deadlock, and does not recurse.
Search::Gathered Search::gather(Descent& descent) {
  if (aborted_.load(std::memory_order_relaxed)) return Gathered::Done;
  if (descent.state_) descent.state_->rewind(descent.root_steps_);
  if (std::exchange(descent.search_number_, search_number_) != search_number_) {
    catch_up(descent.state_, *root_state_);
    descent.root_steps_ = root_state_->steps();
  }
  State& state = *descent.state_;
  descent.path_.clear();
  descent.query.seed = seed_;
  Estimate known;
  for (Node* node = &tree_.node(kRoot);;) {
    std::unique_lock lock(node->lock);
    const bool is_root = descent.path_.empty();
    if (node->stage == Node::Stage::NeedsEvaluation) {
      node->stage = Node::Stage::BeingEvaluated;
      lock.unlock();
      descent.leaf_ = node;
      fill_query(descent.query, state, *node);
      return Gathered::Leaf;
    }
    if (node->stage == Node::Stage::BeingEvaluated) {
      lock.unlock();
      abandon(descent);
      return Gathered::Collision;
    }
    if (is_root && is_done(*node)) return Gathered::Done;
    if (!is_root && node->proof.known) {
      known = node->estimate(settings_.sharpness());
      break;
    }

    Edge& edge = node->edges()[select(*node, descent)];
    ++edge.pending;
    descent.path_.push_back({node, &edge});
    if (edge.estimate.proof.known) {
      known = edge.estimate;
      break;
    }
    state.play(edge.action);
    if (state.finished()) {
      // Only a search without proofs gets here.
      known = {for_white(*state.result()), {}, state.margin_share()};
      break;
    }
    if (edge.child == kNoChild) edge.child = add_node(state, settings_.proofs).value_or(kNoChild);
    if (edge.child == kNoChild) {
      out_of_memory_ = true;
      lock.unlock();
      abandon(descent);
      warn("a search stopped early with its tree full, which changes its result; raise --memory");
      return Gathered::Done;
    }
    node = &tree_.node(edge.child);
  }
  back_up(descent, known);
  return Gathered::Complete;
}

bool Search::gather_to_leaf(Descent& descent) {
  Gathered gathered = gather(descent);
  while (gathered == Gathered::Complete) gathered = gather(descent);
  return gathered == Gathered::Leaf;
}

void Search::apply(Descent& descent) {
  Node& leaf = *descent.leaf_;
  Estimate estimate;
  {
    const std::scoped_lock lock(leaf.lock);
    for (std::size_t i = 0; i < leaf.edge_count; ++i) {
      leaf.edges()[i].prior = std::max(descent.query.priors[i], kSmallestPrior);
    }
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

void Search::back_up(Descent& descent, Estimate estimate) {
  for (auto step = descent.path_.rbegin(); step != descent.path_.rend(); ++step) {
    const auto [node, edge] = *step;
    const std::scoped_lock lock(node->lock);
    --edge->pending;
    ++edge->visits;
    ++node->visits;
    // Another thread may have proven the edge while this estimate was on its way.
    if (estimate.proof.known || !edge->estimate.proof.known) edge->estimate = estimate;
    if (estimate.proof.known) node->update_proof();
    if (step + 1 != descent.path_.rend()) estimate = node->estimate(settings_.sharpness());
  }
  completed_.fetch_add(1, std::memory_order_relaxed);
}

void Search::abandon(Descent& descent) {
  for (const auto [node, edge] : descent.path_) {
    const std::scoped_lock lock(node->lock);
    --edge->pending;
    if (node != &root()) continue;
    --started_;
    halving_.cancel(static_cast<int>(edge - node->edges().data()));
  }
}

int Search::best_edge() {
  if (settings_.selection == Selection::Gumbel && !root().proof.known) {
    return or_proven_edge(root(), halving_.winner(root(), settings_));
  }
  return most_promising_edge(root(), settings_);
}

}  // namespace orbital
