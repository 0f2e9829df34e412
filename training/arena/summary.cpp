#include "training/arena/summary.hpp"

#include "core/support/random.hpp"

namespace orbital {

std::uint64_t fingerprint(State game) {
  std::uint64_t hash = game.hash();
  while (game.steps() > 0) {
    game.undo();
    hash = derive_seed(hash, game.hash());
  }
  return hash;
}

namespace {

Moments with_weight(const Moments& moments, std::size_t weight) {
  const double scale = static_cast<double>(weight) / std::max(1.0, moments.weight);
  return {scale * moments.weight, scale * moments.sum, scale * moments.square_sum};
}

Interval bounded_if(bool has_bounds, double value, const Interval& bounds) {
  return has_bounds ? Interval{value, bounds.low, bounds.high} : Interval{value, NAN, NAN};
}

}  // namespace

Interval PlaySummary::score_of(Side side) const {
  const Interval white = bounded_if(distinct.size() > 1, white_score.mean(),
                                    score_interval(with_weight(white_score, distinct.size())));
  return side == Side::White ? white : Interval{1 - white.value, 1 - white.high, 1 - white.low};
}

Interval PlaySummary::share_of(std::int64_t games) const {
  const double share = share_interval(games, results.games()).value;
  return bounded_if(distinct.size() > 1, share,
                    wilson_interval(share, static_cast<double>(distinct.size())));
}

Interval PlaySummary::mean_of(const Moments& counts) const {
  return bounded_if(distinct.size() > 1, counts.mean(),
                    count_interval(with_weight(counts, distinct.size())));
}

Json interval_json(const Interval& interval) {
  return {{"mean", interval.value}, {"low", interval.low}, {"high", interval.high}};
}

Json PlaySummary::json() const {
  const Interval white = score_of(Side::White);
  Json reason_rates = Json::object();
  for (const auto& [reason, count] : results.reasons) {
    reason_rates[reason] = interval_json(share_of(count));
  }
  Json json = results.json();
  json.update({{"steps", std::llround(steps.sum)},
               {"turn_limit_draws", turn_limit_draws},
               {"white_score", interval_json(white)},
               {"black_score", interval_json(score_of(Side::Black))},
               {"draw_rate", interval_json(draw_rate())},
               {"reason_rates", reason_rates},
               {"steps_per_game", interval_json(mean_of(steps))},
               {"turns_per_game", interval_json(mean_of(turns))},
               {"legal_steps", interval_json(mean_of(legal_steps))}});
  return json;
}

void PlaySummary::add(State game, const Result& result, int skipped) {
  const int outcome = result.value_for(Side::White);
  distinct.insert(derive_seed(game.steps() > 0 ? fingerprint(game) : results.games(), outcome));
  results.add(outcome, std::string(result.reason));
  turn_limit_draws += outcome == 0 && result.reason == "turn_limit" ? 1 : 0;
  white_score.add((outcome + 1) / 2.0);
  steps.add(game.steps() - skipped);
  const int last_turn = game.turns();
  Moments choices;
  while (game.steps() > skipped) {
    game.undo();
    if (!game.is_chance()) choices.add(game.legal_actions().size());
  }
  turns.add(last_turn - game.turns());
  legal_steps.add(choices.mean());
}

}  // namespace orbital
