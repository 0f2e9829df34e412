#include "search/mcts/margin_shift.hpp"

#include <algorithm>
#include <cmath>

namespace orbital {
namespace {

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

class ShiftedEvaluator final : public Evaluator {
 public:
  ShiftedEvaluator(std::unique_ptr<Evaluator> inner, float shift)
      : inner_(std::move(inner)), shift_(shift) {}

  void evaluate(std::span<Query* const> queries) override {
    inner_->evaluate(queries);
    for (Query* query : queries) shift_answer(*query, signed_for(query->state->to_move(), shift_));
  }

  Batching batching() const override { return inner_->batching(); }

 private:
  std::unique_ptr<Evaluator> inner_;
  float shift_;
};

}  // namespace

EvaluatorFactory with_margin_shift(EvaluatorFactory inner, float shift) {
  if (shift == 0) return inner;
  return [inner = std::move(inner), shift] {
    return std::make_unique<ShiftedEvaluator>(inner(), shift);
  };
}

}  // namespace orbital
