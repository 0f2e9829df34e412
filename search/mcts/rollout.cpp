#include "search/mcts/rollout.hpp"

#include "core/playout.hpp"
#include "core/support/random.hpp"

namespace orbital {
namespace {

class RolloutEvaluator final : public Evaluator {
 public:
  void evaluate(std::span<Query* const> queries) override {
    for (Query* query : queries) {
      std::fill_n(query->priors.begin(), query->legal.size(),
                  1.0F / static_cast<float>(query->legal.size()));
      State& state = *query->state;
      const Side mover = state.to_move();
      const int first_step = state.steps();
      Random random(query->seed);
      play_out(state, random);
      query->wdl = MoverWdl::certain(state.result()->value_for(mover));
      query->margin = signed_for(mover, state.margin_share());
      state.rewind(first_step);
    }
  }
};

}  // namespace

std::unique_ptr<Evaluator> make_rollout_evaluator() { return std::make_unique<RolloutEvaluator>(); }

}  // namespace orbital
