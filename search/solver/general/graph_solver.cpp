#include "search/solver/general/graph_solver.hpp"

#include "search/solver/bare_position.hpp"
#include "search/solver/general/open_graph.hpp"
#include "search/solver/rounds.hpp"

namespace orbital {
namespace {

constexpr std::int64_t kFirstExpansions = 256;
/// The limits are checked between so many nodes.
constexpr std::size_t kNodesAtOnce = 2048;

/// Enumerates outward from a position, and analyses the graph each time it has doubled. What that
/// settles is not enumerated further, and is kept for later questions.
class GraphSolver final : public Solver {
 public:
  GraphSolver(const Game& game, const SolverLimits& limits) : game_(game), limits_(limits) {}

  std::vector<StepOutcome> outcomes(const State& state) override {
    return settled_steps(settle(state, Wanted::EveryStep));
  }

  int value(const State& state) override {
    if (state.finished()) return state.result()->value_for(state.to_move());
    const std::optional<StepBounds> best = best_of(settle(state, Wanted::BestStep));
    if (!best) throw Unsolved(state);
    return best->lower;
  }

  /// The step with the earliest proof, or if all lose, with the latest.
  Action best_step(const State& state, Random& random) override {
    const int best = value(state);
    const int mover = index_of(state.to_move());
    std::vector<Step> steps = steps_of(state);
    random.shuffle(steps);
    const auto merit = [&](const Step& step) {
      const PositionGraph::Node& node = (*graph_)[step.node];
      return std::pair(node.sure[mover], best < 0 ? std::int64_t{node.since[1 - mover]}
                                                  : -std::int64_t{node.since[mover]});
    };
    return std::ranges::max_element(steps, {}, merit)->action;
  }

  void forget() override { graph_.reset(); }
  bool is_quick(const State& /*state*/) const override { return false; }

 private:
  struct Step {
    Action action;
    PositionGraph::Id node;
  };

  std::vector<Step> steps_of(const State& state) {
    const BarePosition position = bare_position(state);
    std::vector<Step> steps;
    for (const Action action : state.legal_actions())
      steps.push_back({action, graph_->after(position.data(), action)});
    return steps;
  }

  std::vector<StepBounds> settle(const State& state, Wanted wanted) {
    Allowance allowance(limits_);
    const bool holds_earlier_questions = graph_.has_value();
    std::vector<StepBounds> bounds = settle_within(state, wanted, allowance);
    if (!holds_earlier_questions || open_steps(bounds, wanted).empty() || !graph_->is_full() ||
        allowance.is_spent()) {
      return bounds;
    }
    forget();
    return settle_within(state, wanted, allowance);
  }

  static std::vector<std::size_t> open_steps(const std::vector<StepBounds>& bounds, Wanted wanted) {
    int best = -1;
    for (const StepBounds& step : bounds) best = std::max(best, step.lower);
    std::vector<std::size_t> open;
    for (std::size_t i = 0; i < bounds.size(); ++i) {
      if (bounds[i].upper > (wanted == Wanted::BestStep ? best : bounds[i].lower))
        open.push_back(i);
    }
    return open;
  }

  std::vector<StepBounds> settle_within(const State& state, Wanted wanted, Allowance& allowance) {
    if (!graph_) {
      graph_.emplace(game_, limits_.memory_bytes);
      clock_ = 0;
    }
    const std::vector<Step> steps = steps_of(state);
    const int mover = index_of(state.to_move());
    std::int64_t expansions = kFirstExpansions;
    for (bool may_grow = true;;) {
      std::vector<StepBounds> bounds;
      bounds.reserve(steps.size());
      for (const auto& [action, node] : steps) {
        bounds.push_back({action, (*graph_)[node].sure[mover], -(*graph_)[node].sure[1 - mover]});
      }
      OpenGraph open(*graph_, clock_);
      for (const std::size_t i : open_steps(bounds, wanted)) open.add(steps[i].node);
      if (open.ids().empty() || !may_grow) return bounds;
      may_grow = walk(open, expansions, allowance) && !allowance.is_spent();
      if (allowance.is_out_of_time()) return bounds;
      open.analyse(limits_.threads, allowance);
      expansions = std::max(expansions, std::ssize(open.ids()));
    }
  }

  /// Follows every open node, and expands the nearest of those that need it. False if it
  /// expanded none.
  bool walk(OpenGraph& open, std::int64_t expansions, Allowance& allowance) {
    std::int64_t expanded = 0;
    std::vector<PositionGraph::Id> leaves;
    while (open.followed() < open.ids().size() && !allowance.is_out_of_time()) {
      const auto next = std::span(open.ids()).subspan(open.followed());
      const std::size_t count = std::min(next.size(), kNodesAtOnce);
      if (expanded < expansions && !graph_->is_full() && !allowance.is_spent()) {
        leaves.clear();
        std::ranges::copy_if(next.first(count), std::back_inserter(leaves),
                             [&](PositionGraph::Id id) { return (*graph_)[id].child_count == 0; });
        allowance.spend(graph_->expand(leaves, limits_.threads));
        expanded += std::ssize(leaves);
      }
      for (std::size_t i = 0; i < count; ++i) open.follow_next();
    }
    return expanded > 0;
  }

  const Game& game_;
  SolverLimits limits_;
  std::optional<PositionGraph> graph_;
  std::uint32_t clock_ = 0;
};

}  // namespace

std::unique_ptr<Solver> make_graph_solver(const Game& game, const SolverLimits& limits) {
  return std::make_unique<GraphSolver>(game, limits);
}

}  // namespace orbital
