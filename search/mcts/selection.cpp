#include "search/mcts/selection.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace orbital {
namespace {

constexpr float kLowest = std::numeric_limits<float>::lowest();

/// PUCT expects an untried step to fall short of the others by this, times their share of the
/// prior.
constexpr float kFirstPlayReduction = 0.2F;
/// To PUCT, a simulation in flight counts as a result that is this much worse than the usual.
constexpr float kVirtualLoss = 0.3F;

/// Maximises `score(edge, index)`. It skips proven edges, whose values cannot change. Of the
/// untried steps only the likeliest can be best, and it is scored as an edge with the index
/// `edge_count`.
template <class Score>
int best_unproven_step(const Node& node, Score score) {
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
  if (node.untried_count == 0) return best;
  const Edge likeliest{.estimate = {}, .prior = node.untried().back().prior()};
  return score(likeliest, node.edge_count) > best_score ? node.edge_count + node.untried_count - 1
                                                        : best;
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
  scale_ = (settings.visit_offset + visited.most_visits) * settings.value_scale * settings.contrast;
}

float improved_policy(const Node& node, const SearchSettings& settings, std::span<float> policy) {
  const QTransform sigma(node, settings);
  const std::span<const Edge> edges = node.edges();
  float highest = node.untried_count > 0 ? 0 : kLowest;
  for (std::size_t i = 0; i < edges.size(); ++i) {
    policy[i] = sigma(edges[i]);
    if (node.is_open(edges[i])) highest = std::max(highest, policy[i]);
  }
  // Most edges are unvisited and share one factor, which saves their exponentials.
  const float unvisited = std::exp(-highest);
  float total = node.untried_count > 0 ? unvisited * node.untried_prior : 0;
  for (std::size_t i = 0; i < edges.size(); ++i) {
    const float factor = policy[i] == 0 ? unvisited : std::exp(policy[i] - highest);
    policy[i] = node.is_open(edges[i]) ? edges[i].prior * factor : 0;
    total += policy[i];
  }
  for (std::size_t i = 0; i < edges.size(); ++i) policy[i] /= total;
  return unvisited / total;
}

// Below the root, Danihelka et al. 2022 take the argmax of policy(a) - N(a) / (1 + sum N).
int select_gumbel(const Node& node, const SearchSettings& settings) {
  // Before the first visit, the improved policy only follows the prior. A simulation in flight
  // outweighs any prior.
  if (node.visits == 0) {
    return best_unproven_step(node,
                              [](const Edge& edge, int) { return edge.prior - started(edge); });
  }
  std::array<float, ActionList::kCapacity> policy;
  const float untried_factor = improved_policy(node, settings, policy);
  if (node.untried_count > 0)
    policy[node.edge_count] = untried_factor * node.untried().back().prior();
  float total = 1;
  for (const Edge& edge : node.edges()) total += node.is_open(edge) ? started(edge) : 0;
  return best_unproven_step(
      node, [&](const Edge& edge, int i) { return policy[i] * total - started(edge); });
}

// Silver et al. 2017, "Mastering the game of Go without human knowledge": argmax of Q + c P
// sqrt(sum N) / (1 + N). P is the normalised square root of the prior: the policy learns Gumbel's
// sharp targets, and a search that trusted it fully would seldom find its mistakes.
PuctScore::PuctScore(const Node& node, const SearchSettings& settings) : mover_(node.mover) {
  float open_weight = node.untried_root_prior;
  float tried_prior = 0;
  float visits = 1;
  float pending = 0;
  float values = own_value(node);
  for (const Edge& edge : node.edges()) {
    if (!node.is_open(edge)) continue;
    open_weight += std::sqrt(edge.prior);
    tried_prior += edge.visits > 0 ? edge.prior : 0;
    visits += static_cast<float>(edge.visits);
    pending += static_cast<float>(edge.pending);
    values += static_cast<float>(edge.visits) * edge.value(mover_);
  }
  untried_value_ = values / visits - kFirstPlayReduction * tried_prior / settings.contrast;
  exploration_ =
      settings.exploration * std::sqrt(visits + pending) / (open_weight * settings.contrast);
  virtual_loss_ = kVirtualLoss / settings.contrast;
}

float PuctScore::operator()(const Edge& edge) const {
  // Until its first evaluation is back, a step can take no other simulation.
  if (edge.visits == 0 && edge.pending > 0) return -10;
  float value = edge.visits > 0 ? edge.value(mover_) : untried_value_;
  if (edge.pending > 0) value -= virtual_loss_ * static_cast<float>(edge.pending) / started(edge);
  return value + exploration_ * std::sqrt(edge.prior) / (1 + started(edge));
}

int select_puct(const Node& node, const SearchSettings& settings) {
  const PuctScore score(node, settings);
  return best_unproven_step(node, [&](const Edge& edge, int) { return score(edge); });
}

// The quotients are those of Sainte-Lague's method, which keeps the visits nearest to proportional.
int select_outcome(const Node& node) {
  if (node.untried_count > 0) return node.edge_count + node.untried_count - 1;
  const auto claim = [](const Edge& edge) {
    const bool is_wanting = !edge.has_value() && edge.pending == 0;
    return std::pair(is_wanting, edge.prior / (1 + 2 * started(edge)));
  };
  return static_cast<int>(std::ranges::max_element(node.edges(), {}, claim) - node.edges().begin());
}

// Kocsis and Szepesvari 2006, "Bandit based Monte-Carlo planning": Q + c sqrt(ln(sum N) / N).
int select_uct(const Node& node, const SearchSettings& settings, std::uint64_t seed) {
  if (node.untried_count > 0) return node.edge_count + static_cast<int>(seed % node.untried_count);
  constexpr float kUntried = 1e6F;
  const int count = node.edge_count;
  const auto first = static_cast<int>(seed % count);
  const float log_visits = std::log(static_cast<float>(node.visits + 1));
  return best_unproven_step(node, [&](const Edge& edge, int i) {
    if (started(edge) == 0) return kUntried - static_cast<float>((i + count - first) % count);
    return value_with_virtual_loss(edge, node.mover) +
           settings.exploration * std::sqrt(log_visits / started(edge));
  });
}

}  // namespace orbital
