#include "search/mcts/node.hpp"

#include <algorithm>
#include <cmath>

namespace orbital {

namespace {

// A mean of only some outcomes would carry their luck, which is often far larger than the
// differences between steps.
Estimate mean_of_outcomes(const Node& node) {
  if (!node.has_all_values()) return node.own_estimate();
  Estimate sum;
  float weight = 0;
  for (const Edge& edge : node.edges()) {
    sum.wdl = sum.wdl + edge.prior * edge.estimate.wdl;
    sum.margin += edge.prior * edge.estimate.margin;
    weight += edge.prior;
  }
  return {(1 / weight) * sum.wdl, {}, sum.margin / weight};
}

}  // namespace

void Node::order_untried() {
  untried_prior = untried_root_prior = 0;
  if (untried_count == 0) return;
  for (const UntriedStep step : untried()) {
    untried_prior += step.prior();
    untried_root_prior += std::sqrt(step.prior());
  }
  std::swap(*std::ranges::max_element(untried()), untried().back());
}

int Node::open_steps() const {
  return untried_count + static_cast<int>(std::ranges::count_if(
                             edges(), [&](const Edge& edge) { return is_open(edge); }));
}

const Edge* Node::best_proven_edge() const {
  const Edge* best = nullptr;
  for (const Edge& edge : edges()) {
    if (!edge.estimate.proof.known) continue;
    if (best == nullptr || edge.estimate.rank(mover) > best->estimate.rank(mover)) best = &edge;
  }
  return best;
}

bool Node::has_all_values() const {
  return untried_count == 0 && std::ranges::all_of(edges(), &Edge::has_value);
}

// Winands, Bjornsson and Saito 2008, "Monte-Carlo tree search solver", with draws and margins.
void Node::update_proof() {
  const Edge* best = best_proven_edge();
  if (best == nullptr) return;
  const auto is_known = [](const Edge& edge) { return edge.estimate.proof.known; };
  const auto differs = [&](const Edge& edge) {
    return edge.estimate.proof.for_white != best->estimate.proof.for_white ||
           edge.estimate.margin != best->estimate.margin;
  };
  if (is_chance && std::ranges::any_of(edges(), differs)) return;
  const bool is_enough = best->estimate.proof.wins(mover) && !counts_margin && !is_chance;
  if (!is_enough && (untried_count > 0 || !std::ranges::all_of(edges(), is_known))) return;
  proof = best->estimate.proof;
  // A draw or a roll is proven by the lines of all steps, so it is as long as the longest.
  for (const Edge& edge : edges().first(proof.for_white == 0 || is_chance ? edge_count : 0))
    proof.steps = std::max(proof.steps, edge.estimate.proof.steps);
  if (proof.steps < Proof::kUnknownSteps) ++proof.steps;
}

Estimate Node::estimate(float sharpness) const {
  if (proof.known) {
    return {WhiteWdl::certain(proof.for_white), proof,
            counts_margin ? best_proven_edge()->estimate.margin : 0};
  }
  if (is_chance) return mean_of_outcomes(*this);
  float best = -1;
  for (const Edge& edge : edges().first(sharpness > 0 ? edge_count : 0)) {
    if (edge.visits > 0 && !edge.estimate.proof.known) best = std::max(best, edge.value(mover));
  }
  bool has_floor = false;
  float weight = evaluated ? 1 : 0;
  Estimate sum{weight * evaluation, {}, weight * evaluated_margin};
  for (const Edge& edge : edges()) {
    if (edge.estimate.proof.known) {
      has_floor = has_floor || is_open(edge);
      continue;
    }
    if (edge.visits == 0) continue;
    auto share = static_cast<float>(edge.visits);
    if (sharpness > 0) {
      // (1 + x / 4)^4 is near enough to exp(x), and much quicker.
      const float root = 1 + sharpness * (best - edge.value(mover)) / 4;
      share /= root * root * root * root;
    }
    sum.wdl = sum.wdl + share * edge.estimate.wdl;
    sum.margin += share * edge.estimate.margin;
    weight += share;
  }
  if (has_floor) {
    const Estimate& floor = best_proven_edge()->estimate;
    if (weight == 0 || sum.value(mover) < weight * floor.value(mover))
      return {floor.wdl, {}, floor.margin};
  }
  if (weight == 0) return {WhiteWdl::certain(0)};
  const float scale = 1 / weight;
  return {scale * sum.wdl, {}, scale * sum.margin};
}

}  // namespace orbital
