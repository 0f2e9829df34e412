#include "search/mcts/evaluators.hpp"

#include <algorithm>
#include <cmath>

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

/// In an even game, a lead of this fraction of the range raises the log-odds of a win by one.
constexpr float kEvenSpread = 0.04F;
/// Up to these log-odds, `kEvenSpread` outweighs the spread that the position itself implies.
constexpr float kEvenLogOdds = 0.25F;

// The final margin is taken to be logistic around the network's estimate. Its spread then follows
// from how sure the network is that the margin ends above zero.
void shift_answer(Query& query, float shift) {
  constexpr float kLeast = 1e-6F;
  const float log_odds =
      std::log(std::max(query.wdl.win, kLeast) / std::max(query.wdl.loss, kLeast));
  const float spread =
      (std::abs(query.margin) + kEvenSpread * kEvenLogOdds) / (std::abs(log_odds) + kEvenLogOdds);
  const float shifted = log_odds + shift / spread;
  // A draw needs a margin of exactly zero, which the shift moves the game away from.
  const float draw = query.wdl.draw * std::exp(-std::abs(shift) / spread);
  const float win = (1 - draw) / (1 + std::exp(-std::clamp(shifted, -30.0F, 30.0F)));
  query.wdl = {win, draw, std::max(0.0F, 1 - draw - win)};
  query.margin += shift;
}

class WrappedEvaluator final : public Evaluator {
 public:
  WrappedEvaluator(std::unique_ptr<Evaluator> inner, AroundBatch around)
      : inner_(std::move(inner)), around_(std::move(around)) {}
  void evaluate(std::span<Query* const> queries) override { around_(*inner_, queries); }
  Batching batching() const override { return inner_->batching(); }

 private:
  std::unique_ptr<Evaluator> inner_;
  AroundBatch around_;
};

}  // namespace

std::unique_ptr<Evaluator> make_rollout_evaluator() { return std::make_unique<RolloutEvaluator>(); }

EvaluatorFactory wrapped(EvaluatorFactory inner, AroundBatch around) {
  return [inner = std::move(inner), around = std::move(around)] {
    return std::make_unique<WrappedEvaluator>(inner(), around);
  };
}

EvaluatorFactory with_margin_shift(EvaluatorFactory inner, float shift) {
  if (shift == 0) return inner;
  return wrapped(std::move(inner), [shift](Evaluator& evaluator, std::span<Query* const> queries) {
    evaluator.evaluate(queries);
    for (Query* query : queries) shift_answer(*query, signed_for(query->state->to_move(), shift));
  });
}

}  // namespace orbital
