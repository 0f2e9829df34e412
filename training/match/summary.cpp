#include "training/match/summary.hpp"

#include "core/random.hpp"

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
  ++games;
  const int outcome = result.value_for(Side::White);
  white_wins += outcome > 0 ? 1 : 0;
  black_wins += outcome < 0 ? 1 : 0;
  draws += outcome == 0 ? 1 : 0;
  turn_limit_draws += outcome == 0 && result.reason == "turn_limit" ? 1 : 0;
  ++reasons[std::string(result.reason)];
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
