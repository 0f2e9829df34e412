#include "training/arena/stopping_rule.hpp"

#include <cmath>

#include "core/support/input_error.hpp"
#include "core/support/text.hpp"

namespace orbital {
namespace {

/// Tallies the complete pairs of player 0, who may have begun as Black in a resumed file.
Tally first_players_pairs(const Standings& standings) {
  Tally own;
  for (const Tally& tally : standings.scorer.tallies()) {
    for (int white = 0; white < 3; ++white) {
      for (int black = 0; black < 3; ++black) {
        own.pairs[white][black] += std::llround(
            tally.first == 0 ? tally.evidence(white, black) : tally.evidence(2 - black, 2 - white));
      }
    }
  }
  return own;
}

}  // namespace

Sprt parse_sprt(const std::string& text) {
  const std::vector<std::string> bounds = split(text, ',');
  if (bounds.size() == 2) {
    const Sprt sprt{read_number("--sprt's E0", bounds[0], -1000, 1000),
                    read_number("--sprt's E1", bounds[1], -1000, 1000)};
    if (sprt.elo0 < sprt.elo1) return sprt;
  }
  throw InputError("--sprt takes two Elo leads, the smaller first, such as 0,20; not " +
                   quote(text));
}

void StoppingRule::add(const Standings& standings, const GameRecord& game) {
  if (const Result result = *game.result(); match && result.winner)
    match->points[game.players[index_of(*result.winner)] == standings.names[0] ? 0 : 1] +=
        result.points;
  if (sprt)
    sprt->log_likelihood_ratio = sprt->test.log_likelihood_ratio(first_players_pairs(standings));
}

}  // namespace orbital
