#include "training/match/summary.hpp"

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

void PlaySummary::add(State game, const Result& result, int skipped) {
  distinct.insert(fingerprint(game));
  const int outcome = result.value_for(Side::White);
  results.add(outcome, std::string(result.reason));
  turn_limit_draws += outcome == 0 && result.reason == "turn_limit" ? 1 : 0;
  white_score.add((outcome + 1) / 2.0);
  steps.add(game.steps() - skipped);
  const int last_turn = game.turns();
  Moments choices;
  while (game.steps() > skipped) {
    game.undo();
    choices.add(game.legal_actions().size());
  }
  turns.add(last_turn - game.turns());
  legal_steps.add(choices.mean());
}

}  // namespace orbital
