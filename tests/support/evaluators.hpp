#pragma once

#include <functional>
#include <set>
#include <utility>

#include "core/evaluator.hpp"
#include "core/support/random.hpp"
#include "search/players/searcher.hpp"

namespace orbital {

/// Stands in for a network: uneven priors that follow from the input, and a value that the test
/// gives.
class FakeEvaluator final : public Evaluator {
 public:
  using Value = std::function<WhiteWdl(const State&)>;

  explicit FakeEvaluator(Value value, int batch = 1) : value_(std::move(value)), batch_(batch) {}

  void evaluate(std::span<Query* const> queries) override {
    for (Query* query : queries) {
      Random random(query->state->hash());
      float total = 0;
      for (int i = 0; i < query->legal.size(); ++i)
        total += query->priors[i] = 1 + static_cast<float>(random.uniform());
      for (int i = 0; i < query->legal.size(); ++i) query->priors[i] /= total;
      query->wdl = for_mover(value_(*query->state), query->state->to_move());
    }
  }
  Batching batching() const override { return {batch_, batch_}; }

 private:
  Value value_;
  int batch_;
};

inline WhiteWdl noisy_value(const State& state) {
  const auto win = static_cast<float>(Random(state.hash() + 1).uniform());
  return {win, 0, 1 - win};
}

inline SearchSetup fake_setup(Selection selection, std::int64_t simulations,
                              FakeEvaluator::Value value = noisy_value, int batch = 1) {
  return {
      [value = std::move(value), batch] { return std::make_unique<FakeEvaluator>(value, batch); },
      {.selection = selection},
      {simulations}};
}

/// Whether every node's visits are those of its edges, with no simulation left on its way.
inline bool is_at_rest(const Tree& tree) {
  std::vector<NodeId> open{tree.root()};
  std::set<NodeId> seen{tree.root()};
  while (!open.empty()) {
    const Node& node = tree.node(open.back());
    open.pop_back();
    std::uint32_t visits = 0;
    for (const Edge& edge : node.edges()) {
      visits += edge.visits;
      if (edge.pending != 0) return false;
      if (edge.child == kNoNode) continue;
      if (!tree.is_graph() && tree.node(edge.child).visits > edge.visits) return false;
      if (seen.insert(edge.child).second) open.push_back(edge.child);
    }
    if (visits != node.visits || node.stage != Node::Stage::Ready) return false;
  }
  return true;
}

}  // namespace orbital
