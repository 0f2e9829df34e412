#include "search/players/analysis.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>

#include "core/support/stopwatch.hpp"
#include "search/mcts/ranking.hpp"

namespace orbital {
namespace {

/// Evaluates the position after `action`, without a search.
Estimate evaluate_step(Evaluator& evaluator, State& state, Action action) {
  state.play(action);
  Estimate estimate;
  if (state.finished()) {
    estimate = Estimate::of_end(state);
  } else {
    Query query;
    query.ask(state);
    query.seed = state.hash();
    evaluator.evaluate_one(query);
    estimate = {
        for_white(query.wdl, state.to_move()), {}, signed_for(state.to_move(), query.margin)};
  }
  state.undo();
  return estimate;
}

/// Converts a fraction of the range to the game's units, and rounds away a float's noise.
std::optional<double> margin_in(const Game& game, float share) {
  if (!game.layout().has_margin()) return std::nullopt;
  return std::round(share * game.layout().margin_range * 1000) / 1000 + 0.0;
}

void set_values(StepAnalysis& step, const State& state, const Estimate& estimate) {
  step.wdl = for_mover(estimate.wdl, state.to_move());
  step.margin = margin_in(state.game(), signed_for(state.to_move(), estimate.margin));
}

/// Sorts the root's edges from best to worst.
std::vector<int> edge_order(Search& search) {
  const Node& root = search.root();
  const int best = search.best_edge();
  std::vector<int> order(root.edge_count);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, [&](int a, int b) {
    if (a == best || b == best) return a == best && b != best;
    return is_better(root.edges()[a], root.edges()[b], root.mover, search.settings());
  });
  return order;
}

Branch root_branch(const Analysis& analysis) {
  return {
      .visits = analysis.simulations, .prior = 1, .wdl = analysis.wdl, .proven = analysis.proven};
}

void add_branches(Branch& branch, const Tree& tree, const Node& node, Side side, int depth) {
  for (const Edge& edge : node.edges()) {
    const Proof& proof = edge.estimate.proof;
    if (edge.visits == 0 && !proof.known) continue;
    Branch child{edge.action, edge.visits, edge.prior, for_mover(edge.estimate.wdl, side)};
    if (proof.known) child.proven = proof.outcome(side);
    if (depth > 1 && edge.child != kNoChild)
      add_branches(child, tree, tree.node(edge.child), side, depth - 1);
    branch.children.push_back(std::move(child));
  }
  std::ranges::stable_sort(branch.children, std::greater(), &Branch::visits);
}

Analysis final_analysis(const State& state) {
  Analysis analysis;
  analysis.proven = state.result()->value_for(state.to_move());
  analysis.wdl = MoverWdl::certain(*analysis.proven);
  analysis.margin = margin_in(state.game(), signed_for(state.to_move(), state.margin_share()));
  return analysis;
}

Analysis raw_analysis(Evaluator& evaluator, State state) {
  Query query;
  query.ask(state);
  evaluator.evaluate_one(query);
  Analysis analysis;
  analysis.wdl = query.wdl;
  analysis.margin = margin_in(state.game(), query.margin);
  for (int i = 0; i < query.legal.size(); ++i) {
    StepAnalysis& step = analysis.steps.emplace_back();
    step.action = query.legal[i];
    step.prior = query.priors[i];
    set_values(step, state, evaluate_step(evaluator, state, step.action));
    step.line = {step.action};
  }
  std::ranges::stable_sort(analysis.steps, std::greater(), &StepAnalysis::prior);
  return analysis;
}

}  // namespace

Analysis choice_analysis(Player& player, const State& state) {
  if (state.finished()) return final_analysis(state);
  const Action chosen = player.choose(state);
  Analysis analysis;
  analysis.has_values = false;
  for (const Action action : state.legal_actions()) {
    StepAnalysis& step = analysis.steps.emplace_back();
    step.action = action;
    step.line = {action};
  }
  std::ranges::stable_sort(analysis.steps, {},
                           [&](const StepAnalysis& step) { return step.action != chosen; });
  return analysis;
}

Analysis exact_analysis(Solver& solver, const State& state, Random random) {
  if (state.finished()) return final_analysis(state);
  warn_if_slow(solver, state);
  const Action best = solver.best_step(state, random);
  std::vector<StepOutcome> outcomes = solver.outcomes(state);
  if (std::ssize(outcomes) < state.legal_actions().size()) throw Unsolved(state);
  std::ranges::stable_sort(outcomes, {}, [&](const StepOutcome& step) {
    return std::tuple(step.action != best, -step.outcome, step.outcome * step.distance.value_or(0));
  });
  Analysis analysis;
  for (const StepOutcome& step : outcomes) {
    analysis.steps.push_back({.action = step.action,
                              .prior = 1.0F / static_cast<float>(outcomes.size()),
                              .wdl = MoverWdl::certain(step.outcome),
                              .proven = step.outcome,
                              .line = {step.action}});
  }
  analysis.wdl = analysis.steps.front().wdl;
  analysis.proven = analysis.steps.front().proven;
  return analysis;
}

Analysis analyse(Searcher& searcher, const State& state, const SearchLimits& limits,
                 int tree_depth) {
  if (state.finished() || limits.simulations == 0) {
    Analysis analysis =
        state.finished() ? final_analysis(state) : raw_analysis(searcher.evaluator(), state);
    if (tree_depth > 0) analysis.tree = root_branch(analysis);
    return analysis;
  }

  const Stopwatch clock;
  searcher.think(state, limits);
  Analysis analysis;
  analysis.seconds = clock.seconds();
  Search& search = searcher.search();
  const Node& root = search.root();
  State scratch = state;
  for (const int index : edge_order(search)) {
    const Edge& edge = root.edges()[index];
    const Proof& proof = edge.estimate.proof;
    StepAnalysis& step = analysis.steps.emplace_back();
    step.action = edge.action;
    step.visits = edge.visits;
    step.prior = edge.prior;
    set_values(step, state,
               edge.visits > 0 || proof.known
                   ? edge.estimate
                   : evaluate_step(searcher.evaluator(), scratch, edge.action));
    if (proof.known) {
      step.proven = proof.outcome(root.mover);
      step.steps_to_end = proof.steps + 1;
    }
    step.line = main_line(search.tree(), edge, search.settings());
  }
  analysis.wdl = analysis.steps.front().wdl;
  analysis.margin = analysis.steps.front().margin;
  if (root.proof.known || analysis.steps.front().proven == 1)
    analysis.proven = analysis.steps.front().proven;
  analysis.simulations = search.simulations();
  analysis.out_of_memory = search.is_out_of_memory();
  if (tree_depth > 0) {
    analysis.tree = root_branch(analysis);
    add_branches(*analysis.tree, search.tree(), root, root.mover, tree_depth);
  }
  return analysis;
}

// A search may hardly visit the step that was played. That step's value therefore comes from the
// search of the next position, unless the step is proven or was the best anyway.
std::vector<StepReview> review(const Analyst& analyst, const State& game) {
  std::vector<StepReview> reviews(game.steps());
  State state = game;
  Analysis next = analyst(state);
  for (int step = game.steps() - 1; step >= 0; --step) {
    const WhiteWdl later = for_white(next.wdl, state.to_move());
    state.undo();
    Analysis analysis = analyst(state);
    const Action played = game.action_at(step);
    const auto taken = std::ranges::find(analysis.steps, played, &StepAnalysis::action);
    MoverWdl after = taken->proven ? taken->wdl : for_mover(later, state.to_move());
    if (taken == analysis.steps.begin()) after = analysis.wdl;
    reviews[step] = {state.to_move(), played, analysis.steps.front().action, analysis.wdl, after};
    reviews[step].out_of_memory = analysis.out_of_memory || next.out_of_memory;
    next = std::move(analysis);
  }
  return reviews;
}

}  // namespace orbital
