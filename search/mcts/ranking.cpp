#include "search/mcts/ranking.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>

#include "search/mcts/selection.hpp"

namespace orbital {
namespace {

/// A step with e times the visits of another may have this much less value, and still be preferred.
constexpr float kVisitCredit = 0.1F;

auto merit(const Edge& edge, Side mover, const SearchSettings& settings) {
  const auto visits = static_cast<float>(edge.visits);
  const float value = edge.visits > 0 ? edge.value(mover) : 0;
  // The values of rollouts are too noisy to overrule visits.
  const float score =
      settings.selection == Selection::Uct ? visits : value + kVisitCredit * std::log(visits);
  return std::tuple(edge.estimate.proof.rank(mover), score, value, edge.prior);
}

}  // namespace

bool is_better(const Edge& a, const Edge& b, Side mover, const SearchSettings& settings) {
  return merit(a, mover, settings) > merit(b, mover, settings);
}

int or_proven_draw(const Node& node, int chosen) {
  const std::span<const Edge> edges = node.edges();
  if (edges[chosen].estimate.proof.known || edges[chosen].value(node.mover) >= 0) return chosen;
  const auto draw = std::ranges::find_if(edges, [](const Edge& edge) {
    return edge.estimate.proof.known && edge.estimate.proof.for_white == 0;
  });
  return draw == edges.end() ? chosen : static_cast<int>(draw - edges.begin());
}

int most_promising_edge(const Node& node, const SearchSettings& settings) {
  const std::span<const Edge> edges = node.edges();
  const auto best = std::ranges::min_element(
      edges, [&](const Edge& a, const Edge& b) { return is_better(a, b, node.mover, settings); });
  return or_proven_draw(node, static_cast<int>(best - edges.begin()));
}

std::vector<Action> main_line(const Tree& tree, const Edge& first, const SearchSettings& settings) {
  std::vector<Action> line{first.action};
  for (NodeId id = first.child; id != kNoChild;) {
    const Node& node = tree.node(id);
    if (node.visits == 0 && !node.proof.known) break;
    const Edge& edge = node.edges()[most_promising_edge(node, settings)];
    line.push_back(edge.action);
    id = edge.child;
  }
  return line;
}

std::vector<float> search_policy(const Node& node, const SearchSettings& settings) {
  const std::span<const Edge> edges = node.edges();
  std::vector<float> policy(edges.size());
  if (!node.proof.known && settings.selection == Selection::Gumbel) {
    improved_policy(node, settings, policy);
    return policy;
  }
  const Proof& best = edges[most_promising_edge(node, settings)].estimate.proof;
  for (std::size_t i = 0; i < edges.size(); ++i) {
    const Proof& proof = edges[i].estimate.proof;
    if (proof.known != best.known || proof.rank(node.mover) != best.rank(node.mover)) continue;
    // The prior only matters while nothing has been visited.
    policy[i] = best.known ? 1 : static_cast<float>(edges[i].visits) + 1e-6F * edges[i].prior;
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

std::optional<WhiteWdl> search_value(const Node& node, const std::vector<float>& policy) {
  if (node.proof.known) return WhiteWdl::certain(node.proof.for_white);
  WhiteWdl sum;
  float weight = 0;
  for (std::size_t i = 0; i < policy.size(); ++i) {
    if (node.edges()[i].visits == 0 && !node.edges()[i].estimate.proof.known) continue;
    sum = sum + policy[i] * node.edges()[i].estimate.wdl;
    weight += policy[i];
  }
  if (weight > 1e-6F) return (1 / weight) * sum;
  return node.evaluated ? std::optional(node.evaluation) : std::nullopt;
}

}  // namespace orbital
