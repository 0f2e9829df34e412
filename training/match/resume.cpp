#include "training/match/resume.hpp"

#include <algorithm>

#include "core/support/input_error.hpp"
#include "core/support/log.hpp"
#include "core/support/text.hpp"

namespace orbital {
namespace {

void strike(Pairing& pairing, int white, const RecordedGame& game) {
  // The players may have been named in another order this time.
  if (pairing.played++ == 0 && white != pairing.first) std::swap(pairing.first, pairing.second);
  pairing.begun.reset();
  if (pairing.played % 2 == 0 || !game.opening_steps) return;
  pairing.begun = Opening::of(game.played.state);
  pairing.begun->actions.resize(*game.opening_steps);
}

}  // namespace

void resume_plan(MatchPlan& plan, const std::vector<std::string>& checksums, OpeningKind openings,
                 const std::string& file, const std::function<void(const RecordedGame&)>& visit) {
  std::map<std::pair<int, int>, Pairing*> pairings;
  for (Pairing& pairing : plan.pairings)
    pairings[std::minmax(pairing.first, pairing.second)] = &pairing;

  for_each_recorded_game(file, plan.game, [&](const RecordedGame& game) {
    std::array<int, 2> players{};
    for (const int side : {0, 1}) {
      const std::string& name = game.names[side];
      players[side] = static_cast<int>(std::ranges::find(plan.entrants, name, &Entrant::name) -
                                       plan.entrants.begin());
      if (players[side] == std::ssize(plan.entrants)) {
        return warn("the games of " + quote(name) +
                    " stay in the file, but not in the table; `orbital ratings` rates them all");
      }
      if (!game.checksums[side].empty() && game.checksums[side] != checksums[players[side]]) {
        throw InputError(quote(name) +
                         " had other weights or options in this game; give it a new name=, or use "
                         "another --out");
      }
    }
    if (game.opening_kind.empty()) {
      warn(quote(file) +
           " does not say which openings and weights its games had; ratings depend on both");
    } else if (game.opening_kind != name_of(openings)) {
      throw InputError("this game's opening is of the kind " + quote(game.opening_kind) + ", not " +
                       quote(name_of(openings)) + "; give the same --openings");
    }
    const auto pairing = pairings.find(std::minmax(players[0], players[1]));
    if (pairing != pairings.end()) strike(*pairing->second, players[0], game);
    visit(game);
  });
}

}  // namespace orbital
