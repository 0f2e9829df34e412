#include "search/node.hpp"

#include <algorithm>

namespace orbital {

int Node::open_edges() const {
  return static_cast<int>(
      std::ranges::count_if(edges(), [&](const Edge& e) { return is_open(e); }));
}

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

Estimate Node::estimate() const {
  if (proof.known) return Estimate::proven(proof);
  float weight = evaluated ? 1 : 0;
  WhiteWdl sum = weight * evaluation;
  bool can_draw = false;
  for (const Edge& edge : edges()) {
    if (edge.estimate.proof.known) {
      can_draw = can_draw || edge.estimate.proof.for_white == 0;
    } else if (edge.visits > 0) {
      sum = sum + static_cast<float>(edge.visits) * edge.estimate.wdl;
      weight += static_cast<float>(edge.visits);
    }
  }
  const bool settles_for_draw = weight == 0 || (can_draw && for_mover(sum, mover).value() < 0);
  return {settles_for_draw ? WhiteWdl::certain(0) : (1 / weight) * sum, {}};
}

}  // namespace orbital
