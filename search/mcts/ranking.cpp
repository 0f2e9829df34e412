#include "search/mcts/ranking.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>
#include <unordered_set>

#include "search/mcts/selection.hpp"

namespace orbital {
namespace {

/// A step with e times the visits of another may have this much less value, and still be preferred.
constexpr float kVisitCredit = 0.1F;
/// Where a margin counts, a proven step gets this bonus, so that noise in a network's margins does
/// not prolong a decided game.
constexpr float kProofCredit = 0.01F;
/// An outcome that is this likely is treated as proven.
constexpr float kNearlyCertain = 0.97F;

auto ranking_key(const Edge& edge, Side mover, const SearchSettings& settings) {
  const auto visits = static_cast<float>(edge.visits);
  const float value = edge.visits > 0 ? edge.value(mover) : 0;
  // The values of rollouts are too noisy to overrule visits.
  const float score = settings.selection == Selection::Uct
                          ? visits
                          : value + kVisitCredit / settings.contrast * std::log(visits);
  return std::tuple(edge.estimate.rank(mover), score, value, edge.prior);
}

}  // namespace

bool is_better(const Edge& a, const Edge& b, Side mover, const SearchSettings& settings) {
  return ranking_key(a, mover, settings) > ranking_key(b, mover, settings);
}

int or_proven_edge(const Node& node, int chosen) {
  const Edge& edge = node.edges()[chosen];
  const Edge* proven = node.best_proven_edge();
  if (edge.estimate.proof.known || proven == nullptr || !node.is_open(*proven)) return chosen;
  const MoverWdl chances = for_mover(edge.estimate.wdl, node.mover);
  const Proof& proof = proven->estimate.proof;
  if (proof.loses(node.mover) && chances.loss < kNearlyCertain) return chosen;
  const bool is_risked = proof.wins(node.mover) && chances.win < kNearlyCertain;
  const float credit = node.counts_margin ? kProofCredit : 0;
  if (!is_risked && edge.value(node.mover) >= proven->value(node.mover) + credit) return chosen;
  return static_cast<int>(proven - node.edges().data());
}

int most_promising_edge(const Node& node, const SearchSettings& settings) {
  const std::span<const Edge> edges = node.edges();
  if (node.is_chance)
    return static_cast<int>(std::ranges::max_element(edges, {}, &Edge::prior) - edges.begin());
  // A solver proves a node through one step. If that merely loses, another may hold out longer.
  if (node.proof.known && (node.counts_margin || !node.proof.loses(node.mover)))
    return static_cast<int>(node.best_proven_edge() - edges.data());
  const auto best = std::ranges::min_element(edges, [&](const Edge& a, const Edge& b) {
    if (node.counts_margin && a.estimate.proof.known != b.estimate.proof.known)
      return b.estimate.proof.known;
    return is_better(a, b, node.mover, settings);
  });
  return or_proven_edge(node, static_cast<int>(best - edges.begin()));
}

std::vector<Action> main_line(const Tree& tree, const Edge& first, const SearchSettings& settings) {
  std::vector<Action> line{first.action};
  std::unordered_set passed{tree.root()};
  for (const Edge* edge = &first; edge->child != kNoNode && passed.insert(edge->child).second;) {
    const Node& node = tree.node(edge->child);
    // A solver proves a step without the node after it, which then does not know the way.
    if (!node.proof.known && (node.visits == 0 || edge->estimate.proof.known)) break;
    edge = &node.edges()[most_promising_edge(node, settings)];
    line.push_back(edge->action);
  }
  return line;
}

std::vector<float> search_policy(const Node& node, const SearchSettings& settings) {
  const std::span<const Edge> edges = node.edges();
  std::vector<float> policy(edges.size());
  if (node.is_chance) {
    std::ranges::transform(edges, policy.begin(), &Edge::prior);
    return policy;
  }
  if (!node.proof.known && settings.selection == Selection::Gumbel) {
    improved_policy(node, settings, policy);
    return policy;
  }
  const Estimate& best = edges[most_promising_edge(node, settings)].estimate;
  for (std::size_t i = 0; i < edges.size(); ++i) {
    const Estimate& own = edges[i].estimate;
    if (own.proof.known != best.proof.known || own.rank(node.mover) != best.rank(node.mover))
      continue;
    // The prior only matters while nothing has been visited.
    policy[i] = best.proof.known ? 1 : static_cast<float>(edges[i].visits) + 1e-6F * edges[i].prior;
  }
  const float total = std::accumulate(policy.begin(), policy.end(), 0.0F);
  for (float& share : policy) share /= total;
  return policy;
}

int sample_policy(std::span<const float> policy, float temperature, Random& random) {
  const auto top = std::ranges::max_element(policy);
  if (temperature <= 0) return static_cast<int>(top - policy.begin());
  std::vector<float> weights;
  for (const float share : policy) weights.push_back(std::pow(share / *top, 1 / temperature));
  return random.weighted(weights);
}

std::optional<Estimate> search_value(const Node& node, const std::vector<float>& policy) {
  if (node.proof.known || node.is_chance) return node.estimate(0);
  Estimate sum;
  float weight = 0;
  for (std::size_t i = 0; i < policy.size(); ++i) {
    const Edge& edge = node.edges()[i];
    if (!edge.has_value()) continue;
    sum.wdl = sum.wdl + policy[i] * edge.estimate.wdl;
    sum.margin += policy[i] * edge.estimate.margin;
    weight += policy[i];
  }
  if (weight > 1e-6F) return Estimate{(1 / weight) * sum.wdl, {}, sum.margin / weight};
  return node.evaluated ? std::optional(node.own_estimate()) : std::nullopt;
}

}  // namespace orbital
