#include "search/mcts/node.hpp"

#include <algorithm>

namespace orbital {

int Node::open_edges() const {
  return static_cast<int>(
      std::ranges::count_if(edges(), [&](const Edge& e) { return is_open(e); }));
}

// Winands, Bjornsson and Saito 2008, "Monte-Carlo tree search solver", with draws.
void Node::update_proof() {
  const Proof* best = nullptr;
  bool all_known = true;
  for (const Edge& edge : edges()) {
    const Proof& candidate = edge.estimate.proof;
    all_known = all_known && candidate.known;
    if (candidate.known && (best == nullptr || candidate.rank(mover) > best->rank(mover))) {
      best = &candidate;
    }
  }
  if (best == nullptr || !(all_known || best->wins(mover))) return;
  proof = *best;
  if (proof.steps < UINT16_MAX) ++proof.steps;
}

Estimate Node::estimate(float sharpness) const {
  if (proof.known) return Estimate::proven(proof);
  float best = -1;
  bool can_draw = false;
  for (const Edge& edge : edges()) {
    if (edge.estimate.proof.known) {
      can_draw = can_draw || edge.estimate.proof.for_white == 0;
    } else if (sharpness > 0 && edge.visits > 0) {
      best = std::max(best, edge.value(mover));
    }
  }
  float weight = evaluated ? 1 : 0;
  WhiteWdl sum = weight * evaluation;
  for (const Edge& edge : edges()) {
    if (edge.visits == 0 || edge.estimate.proof.known) continue;
    // (1 + x / 4)^4 is near enough to exp(x), and much quicker.
    const float root = 1 + sharpness * (best - edge.value(mover)) / 4;
    const float share = static_cast<float>(edge.visits) / (root * root * root * root);
    sum = sum + share * edge.estimate.wdl;
    weight += share;
  }
  const bool settles_for_draw = weight == 0 || (can_draw && for_mover(sum, mover).value() < 0);
  return {settles_for_draw ? WhiteWdl::certain(0) : (1 / weight) * sum, {}};
}

}  // namespace orbital
