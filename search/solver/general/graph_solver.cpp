#include "search/solver/general/history_search.hpp"
#include "search/solver/general/open_graph.hpp"
#include "search/solver/kinds.hpp"

namespace orbital {
namespace {

constexpr std::int64_t kFirstExpansions = 256;
/// The limits are checked between so many nodes.
constexpr std::size_t kNodesAtOnce = 2048;
/// While the graph grows, the search through histories gets one part in so many of what is spent.
constexpr std::int64_t kHistoryPart = 8;

/// Grows a graph outward from a position, and analyses it each time it has doubled. What that
/// settles is not explored further, and is kept for later questions. Some values depend on the very
/// line by which a position is reached, so a search through histories takes turns with the graph.
class GraphSolver final : public BoundsSolver {
 public:
  using BoundsSolver::BoundsSolver;

  void forget() override { graph_.reset(); }

 private:
  struct Question {
    State state;
    std::vector<StepBounds>& steps;
    Wanted wanted;
    Allowance& allowance;
    HistorySearch& search;
  };

  void settle(const State& state, std::vector<StepBounds>& steps, Wanted wanted) override {
    Allowance allowance(limits_);
    HistorySearch search(state, allowance, limits_.memory_bytes / kHistoryPart,
                         [this](const State& reached) { return graph_->sure_outcomes(reached); });
    Question question{state, steps, wanted, allowance, search};
    // An earlier graph's proofs hold as long as the repetitions that it counted on still do.
    const RepeatedPositions repeated(state);
    const bool is_reused = graph_ && repeated.includes(graph_->repeated());
    if (is_reused) read_graph(question);
    if (is_reused && repeated == graph_->repeated()) grow_graph(question);
    const bool needs_new_graph =
        !is_reused || (count_open(steps, wanted) > 0 && !allowance.is_spent() &&
                       (graph_->is_full() || repeated != graph_->repeated()));
    if (needs_new_graph) {
      graph_.emplace(state, limits_.memory_bytes - limits_.memory_bytes / kHistoryPart);
      read_graph(question);
      grow_graph(question);
    }
    settle_in_rounds(steps, wanted, allowance, std::ref(search));
    if (wanted == Wanted::BestStep) put_progress_first(question);
  }

  static void read_graph(Question& question) {
    for (StepBounds& step : question.steps) {
      const StepBounds known = question.search.known_bounds(step.action);
      step.lower = std::max(step.lower, known.lower);
      step.upper = std::min(step.upper, known.upper);
    }
  }

  void grow_graph(Question& question) {
    auto& [state, steps, wanted, allowance, search] = question;
    std::int64_t expansions = kFirstExpansions;
    auto reach = OpenGraph::Reach::OpenNodes;
    while (count_open(steps, wanted) > 0) {
      OpenGraph open(*graph_, reach);
      for (const StepBounds& step : steps) {
        if (!is_open(step, steps, wanted)) continue;
        state.play(step.action);
        open.add(graph_->node_of(state), turns_left(state, Guarantee::kMostTurns));
        state.undo();
      }
      const bool has_grown = walk(open, expansions, allowance);
      if (allowance.is_out_of_time()) return;
      open.analyse(limits_.threads, allowance);
      read_graph(question);
      const std::int64_t share = allowance.spent() / kHistoryPart / std::ssize(steps);
      settle_in_round(steps, wanted, allowance, std::ref(search), share);
      expansions = std::max(expansions, std::ssize(open.ids()));
      if (allowance.is_spent()) return;
      if (has_grown) continue;
      // Settled nodes may hide a quicker win, or a longer defence, that the turn limit calls for.
      // That is seldom what is missing where repetition is forbidden.
      if (reach == OpenGraph::Reach::AllNodes || graph_->is_full() || graph_->forbids_repetition())
        return;
      reach = OpenGraph::Reach::AllNodes;
    }
  }

  /// Follows every node that matters, and expands the nearest of those that need it. It returns
  /// whether it expanded any.
  bool walk(OpenGraph& open, std::int64_t expansions, Allowance& allowance) {
    std::int64_t expanded = 0;
    while (open.followed() < open.ids().size() && !allowance.is_out_of_time()) {
      const std::size_t count = std::min(open.ids().size() - open.followed(), kNodesAtOnce);
      if (expanded < expansions && !graph_->is_full() && !allowance.is_spent()) {
        const std::vector<PositionGraph::Id> leaves = open.leaves_among_next(count);
        allowance.spend(graph_->expand(leaves, limits_.threads));
        expanded += std::ssize(leaves);
      }
      for (std::size_t i = 0; i < count; ++i) open.follow_next();
    }
    return expanded > 0;
  }

  /// The side that gets its way wants it soon, and a side that loses wants that late.
  void put_progress_first(Question& question) {
    State& state = question.state;
    const Side mover = state.to_move();
    const auto delay = [&](const StepBounds& step) {
      const bool loses = step.upper < 0;
      state.play(step.action);
      const int turns = state.finished() ? -1
                                         : (*graph_)[graph_->node_of(state)]
                                                   .guarantee(loses ? opponent(mover) : mover,
                                                              step.lower == 0 ? 0 : 1)
                                                   .needs +
                                               (state.to_move() == mover ? 0 : 1);
      state.undo();
      return loses ? -turns : turns;
    };
    std::ranges::stable_sort(question.steps, {}, delay);
  }

  std::optional<PositionGraph> graph_;
};

}  // namespace

std::unique_ptr<Solver> make_graph_solver(const SolverLimits& limits) {
  return std::make_unique<GraphSolver>(limits);
}

}  // namespace orbital
