#include "search/mcts/selection.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace orbital {
namespace {

constexpr float kLowest = std::numeric_limits<float>::lowest();

/// Maximises `score(edge, index)`. It skips proven edges, whose values cannot change.
template <class Score>
int best_unproven_edge(const Node& node, Score score) {
  int best = 0;
  float best_score = kLowest;
  for (int i = 0; i < std::ssize(node.edges()); ++i) {
    const Edge& edge = node.edges()[i];
    if (edge.estimate.proof.known) continue;
    if (const float found = score(edge, i); found > best_score) {
      best_score = found;
      best = i;
    }
  }
  return best;
}

float started(const Edge& edge) { return static_cast<float>(edge.visits + edge.pending); }

/// Counts the simulations in flight as losses, which sends other threads elsewhere.
float value_with_virtual_loss(const Edge& edge, Side mover) {
  if (edge.pending == 0) return edge.value(mover);
  return (edge.value(mover) * static_cast<float>(edge.visits) - static_cast<float>(edge.pending)) /
         started(edge);
}

/// Sums over the open edges that have been visited.
struct Visited {
  float visits = 0;
  float most_visits = 0;
  float prior = 0;
  float value_by_prior = 0;

  explicit Visited(const Node& node) {
    for (const Edge& edge : node.edges()) {
      if (edge.visits == 0 || !node.is_open(edge)) continue;
      const auto count = static_cast<float>(edge.visits);
      visits += count;
      most_visits = std::max(most_visits, count);
      prior += edge.prior;
      value_by_prior += edge.prior * edge.value(node.mover);
    }
  }
};

float own_value(const Node& node) { return node.own_estimate().value(node.mover); }

}  // namespace

// Danihelka et al. 2022, "Policy improvement by planning with Gumbel": an unvisited step gets
// v_mix = (v + N sum(prior q) / sum(prior)) / (1 + N), and sigma(q) = (c_visit + max N) c_scale q.
QTransform::QTransform(const Node& node, const SearchSettings& settings) : mover_(node.mover) {
  const Visited visited(node);
  const float searched = visited.prior > 0 ? visited.value_by_prior / visited.prior : 0;
  mixed_value_ = (own_value(node) + visited.visits * searched) / (1 + visited.visits);
  scale_ = (settings.visit_offset + visited.most_visits) * settings.value_scale;
}

void improved_policy(const Node& node, const SearchSettings& settings, std::span<float> policy) {
  const QTransform sigma(node, settings);
  const std::span<const Edge> edges = node.edges();
  float highest = kLowest;
  for (std::size_t i = 0; i < edges.size(); ++i) {
    policy[i] = sigma(edges[i]);
    if (node.is_open(edges[i])) highest = std::max(highest, policy[i]);
  }
  // Most edges are unvisited and share one factor, which saves their exponentials.
  const float unvisited = std::exp(-highest);
  float total = 0;
  for (std::size_t i = 0; i < edges.size(); ++i) {
    const float factor = policy[i] == 0 ? unvisited : std::exp(policy[i] - highest);
    policy[i] = node.is_open(edges[i]) ? edges[i].prior * factor : 0;
    total += policy[i];
  }
  for (std::size_t i = 0; i < edges.size(); ++i) policy[i] /= total;
}

// Below the root, Danihelka et al. 2022 take the argmax of policy(a) - N(a) / (1 + sum N).
int select_gumbel(const Node& node, const SearchSettings& settings) {
  // Before the first visit, the improved policy only follows the prior. A simulation in flight
  // outweighs any prior.
  if (node.visits == 0) {
    return best_unproven_edge(node,
                              [](const Edge& edge, int) { return edge.prior - started(edge); });
  }
  std::array<float, ActionList::kCapacity> policy;
  improved_policy(node, settings, policy);
  float total = 1;
  for (const Edge& edge : node.edges()) total += node.is_open(edge) ? started(edge) : 0;
  return best_unproven_edge(
      node, [&](const Edge& edge, int i) { return policy[i] * total - started(edge); });
}

// Silver et al. 2017, "Mastering the game of Go without human knowledge": argmax of Q + c P
// sqrt(sum N) / (1 + N). P is the normalised square root of the prior: the policy learns Gumbel's
// sharp targets, and a search that trusted it fully would seldom find its mistakes.
int select_puct(const Node& node, const SearchSettings& settings) {
  std::array<float, ActionList::kCapacity> softened;
  float open_weight = 0;
  float visits = 1;
  float pending = 0;
  float value_sum = own_value(node);
  for (std::size_t i = 0; i < node.edge_count; ++i) {
    const Edge& edge = node.edges()[i];
    if (!node.is_open(edge)) continue;
    open_weight += softened[i] = std::sqrt(edge.prior);
    visits += static_cast<float>(edge.visits);
    pending += static_cast<float>(edge.pending);
    value_sum += static_cast<float>(edge.visits) * edge.value(node.mover);
  }
  const float untried = value_sum / visits;
  const float exploration_weight = settings.exploration * std::sqrt(visits + pending) / open_weight;
  return best_unproven_edge(node, [&](const Edge& edge, int i) {
    const float value = started(edge) > 0 ? value_with_virtual_loss(edge, node.mover) : untried;
    return value + exploration_weight * softened[i] / (1 + started(edge));
  });
}

// Kocsis and Szepesvari 2006, "Bandit based Monte-Carlo planning": Q + c sqrt(ln(sum N) / N).
int select_uct(const Node& node, const SearchSettings& settings, int first) {
  constexpr float kUntried = 1e6F;
  const int count = static_cast<int>(node.edge_count);
  const float log_visits = std::log(static_cast<float>(node.visits + 1));
  return best_unproven_edge(node, [&](const Edge& edge, int i) {
    if (started(edge) == 0) return kUntried - static_cast<float>((i + count - first) % count);
    return value_with_virtual_loss(edge, node.mover) +
           settings.exploration * std::sqrt(log_visits / started(edge));
  });
}

}  // namespace orbital
