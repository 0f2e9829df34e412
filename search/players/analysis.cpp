#include "search/players/analysis.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <numeric>
#include <tuple>

#include "core/notation.hpp"
#include "core/support/stopwatch.hpp"
#include "search/mcts/ranking.hpp"

namespace orbital {
namespace {

/// A step's values are rough with fewer visits than this, or than a tenth of another step's.
constexpr std::uint32_t kFewVisits = 30;
constexpr std::int64_t kPositionsToCompleteLine = 100'000;
/// A graph can unfold into a tree of any size, so only so many steps of it are listed.
constexpr int kMostBranches = 200'000;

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

Branch root_branch(const Analysis& analysis) {
  return {
      .visits = analysis.simulations, .prior = 1, .wdl = analysis.wdl, .proven = analysis.proven};
}

Branch tree_of(const Tree& tree, Branch root, int most_depth) {
  struct Open {
    Branch* branch;
    NodeId node;
    int depth;
  };
  const Side side = tree.node(tree.root()).mover;
  std::deque<Open> open{{&root, tree.root(), 1}};
  for (int listed = 0; !open.empty() && listed < kMostBranches; open.pop_front()) {
    const auto [branch, id, depth] = open.front();
    std::vector<Edge> edges;
    std::ranges::copy_if(tree.node(id).edges(), std::back_inserter(edges), &Edge::has_value);
    std::ranges::stable_sort(edges, std::greater(), &Edge::visits);
    branch->children.reserve(edges.size());
    for (const Edge& edge : edges) {
      Branch& child = branch->children.emplace_back(
          Branch{edge.action, edge.visits, edge.prior, for_mover(edge.estimate.wdl, side)});
      if (edge.estimate.proof.known) child.proven = edge.estimate.proof.outcome(side);
      if (depth < most_depth && edge.child != kNoNode)
        open.push_back({&child, edge.child, depth + 1});
      ++listed;
    }
  }
  return root;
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
  const ActionList legal = state.legal_actions();
  for (int i = 0; i < legal.size(); ++i) {
    StepAnalysis& step = analysis.steps.emplace_back();
    step.action = legal[i];
    step.prior =
        state.is_chance() ? static_cast<float>(state.probability(legal[i])) : query.priors[i];
    set_values(step, state, evaluate_step(evaluator, state, step.action));
    step.line = {step.action};
  }
  std::ranges::stable_sort(analysis.steps, std::greater(), &StepAnalysis::prior);
  return analysis;
}

/// The tree ends where a solver took over, so the solver gives the rest of a proven line.
void complete_line(EndgameSolver& solver, State state, std::vector<Action>& line) {
  for (const Action action : line) state.play(action);
  while (!state.finished()) {
    const auto solution =
        solver.solve(state, kPositionsToCompleteLine, [] { return false; }).solution;
    if (!solution) return;
    state.play(line.emplace_back(solution->best));
  }
}

StepAnalysis step_analysis(Searcher& searcher, State& state, const Edge& edge,
                           const AnalysisOptions& options) {
  const Search& search = searcher.search();
  const Proof& proof = edge.estimate.proof;
  StepAnalysis step;
  step.action = edge.action;
  step.visits = edge.visits;
  step.prior = edge.prior;
  set_values(step, state, edge.has_value() ? edge.estimate : search.root().own_estimate());
  if (!edge.has_value() && options.is_thorough)
    set_values(step, state, evaluate_step(searcher.evaluator(), state, edge.action));
  step.line = main_line(search.tree(), edge, search.settings());
  if (!proof.known) return step;
  step.proven = proof.outcome(state.to_move());
  if (proof.steps != Proof::kUnknownSteps) {
    step.steps_to_end = proof.steps + 1;
  } else if (searcher.solver() != nullptr && options.is_thorough) {
    complete_line(*searcher.solver(), state, step.line);
  }
  return step;
}

/// A graph's lines know only the repetitions and turns before the root, so the rules may end one
/// sooner.
void keep_legal_part(State& state, std::vector<Action>& line) {
  const int first = state.steps();
  for (const Action action : line) {
    if (!state.legal_actions().contains(action)) break;
    state.play(action);
  }
  line.resize(state.steps() - first);
  state.rewind(first);
}

Analysis search_analysis(Searcher& searcher, State state, double seconds,
                         const AnalysisOptions& options) {
  Search& search = searcher.search();
  const Node& root = search.root();
  Analysis analysis;
  analysis.seconds = seconds;
  const std::uint32_t most_visits = std::ranges::max(root.edges(), {}, &Edge::visits).visits;
  for (const int index : search.ranked_edges()) {
    StepAnalysis& step =
        analysis.steps.emplace_back(step_analysis(searcher, state, root.edges()[index], options));
    keep_legal_part(state, step.line);
    step.has_few_visits = !step.proven && step.visits < std::max(kFewVisits, most_visits / 10);
  }
  const StepAnalysis& best = analysis.steps.front();
  analysis.wdl = best.wdl;
  analysis.margin = best.margin;
  if (best.proven == 1 && !root.is_chance) analysis.proven = 1;
  if (root.is_chance) {
    const Estimate mean = root.estimate(0);
    analysis.wdl = for_mover(mean.wdl, root.mover);
    analysis.margin = margin_in(state.game(), signed_for(root.mover, mean.margin));
  }
  if (root.proof.known && options.only.empty()) {
    analysis.proven = root.proof.outcome(root.mover);
    analysis.wdl = MoverWdl::certain(*analysis.proven);
  }
  analysis.simulations = search.simulations();
  analysis.out_of_memory = search.is_out_of_memory();
  analysis.prunings = search.prunings();
  if (options.tree_depth > 0)
    analysis.tree = tree_of(search.tree(), root_branch(analysis), options.tree_depth);
  return analysis;
}

}  // namespace

Analysis choice_analysis(Player& player, const State& state) {
  if (state.finished()) return final_analysis(state);
  const Action chosen = state.is_chance() ? state.legal_actions()[0] : player.choose(state);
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
  const Action best =
      state.is_chance() ? state.legal_actions()[0] : solver.best_step(state, random);
  std::vector<StepOutcome> outcomes = solver.outcomes(state);
  if (std::ssize(outcomes) < state.legal_actions().size()) throw Unsolved(state);
  const auto rank = [&](const StepOutcome& step) {
    return std::tuple(step.action != best, -step.outcome, step.outcome * step.distance.value_or(0));
  };
  if (!state.is_chance()) std::ranges::stable_sort(outcomes, {}, rank);
  // With chance, an expected result of 0 is no draw, and does not say how often there is one.
  const auto set_value = [&](auto& valued, double outcome) {
    const bool is_certain = !state.game().has_chance() || std::abs(outcome) == 1;
    if (is_certain) valued.proven = static_cast<int>(outcome);
    const auto win = static_cast<float>(1 + outcome) / 2;
    valued.wdl = is_certain ? MoverWdl::certain(*valued.proven) : MoverWdl{win, 0, 1 - win};
  };
  Analysis analysis;
  for (const StepOutcome& exact : outcomes) {
    StepAnalysis& step = analysis.steps.emplace_back();
    step.action = exact.action;
    step.prior = static_cast<float>(state.is_chance() ? state.probability(exact.action)
                                                      : 1.0 / static_cast<double>(outcomes.size()));
    step.line = {exact.action};
    set_value(step, exact.outcome);
  }
  set_value(analysis, *value_of(state, outcomes));
  return analysis;
}

Analysis analyse(Searcher& searcher, const State& state, SearchLimits limits,
                 const AnalysisOptions& options) {
  if (!options.only.empty() && state.is_chance()) expect_decision(state);
  Focus focus{options.lines};
  for (const std::string& name : options.only) focus.only.push_back(parse_step(state, name));
  if (state.finished() || limits.simulations == 0) {
    Analysis analysis =
        state.finished() ? final_analysis(state) : raw_analysis(searcher.evaluator(), state);
    std::erase_if(analysis.steps, [&](const StepAnalysis& step) {
      return !focus.only.empty() && std::ranges::count(focus.only, step.action) == 0;
    });
    if (options.tree_depth > 0) analysis.tree = root_branch(analysis);
    return analysis;
  }
  const Stopwatch clock;
  const auto so_far = [&] { return search_analysis(searcher, state, clock.seconds(), options); };
  if (options.should_stop) limits.should_stop = options.should_stop;
  if (options.on_progress) limits.report = [&] { options.on_progress(so_far()); };
  searcher.think(state, limits, focus);
  return so_far();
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
    if (taken == analysis.steps.begin() && !state.is_chance()) after = analysis.wdl;
    reviews[step] = {state.to_move(), played, analysis.steps.front().action, analysis.wdl, after};
    reviews[step].out_of_memory = analysis.out_of_memory || next.out_of_memory;
    reviews[step].best_line = analysis.steps.front().line;
    reviews[step].is_chance = state.is_chance();
    reviews[step].is_among_dice = state.game().has_chance();
    next = std::move(analysis);
  }
  return reviews;
}

}  // namespace orbital
