#include "training/arena/resume.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/registry.hpp"
#include "core/support/input_error.hpp"
#include "core/support/log.hpp"
#include "core/support/text.hpp"

namespace orbital {
namespace {

constexpr const char* kOtherStart =
    "this game began from another position, or under other rules; give the same --position and "
    "--moves, or use another --out";
constexpr const char* kOtherBook =
    "this game's opening is from another book, or from another order of it; give the same "
    "--openings, --shuffle and --seed, or use another --out";

std::string checksum_text(const Json& content) {
  return fmt::format("{:016x}", checksum(json_line(content)));
}

void expect_same_contest(const TournamentFacts& recorded, const TournamentFacts& own) {
  const auto differs = [](const std::string& old, const std::string& now) {
    return !old.empty() && old != now;
  };
  if (differs(recorded.opening_kind, own.opening_kind)) {
    throw InputError("this game's opening is of the kind " + quote(recorded.opening_kind) +
                     ", not " + quote(own.opening_kind) + "; give the same --openings");
  }
  if (differs(recorded.start_checksum, own.start_checksum)) throw InputError(kOtherStart);
  if (differs(recorded.book_checksum, own.book_checksum)) throw InputError(kOtherBook);
}

/// Records without checksums still show where their games began.
void expect_opening_of(const Contest& contest, const Pairing& pairing, const State& game) {
  const std::vector<Opening>& book = contest.openings.book;
  if (book.empty()) {
    if (!game.continues(contest.start)) throw InputError(kOtherStart);
  } else if (!game.continues(book[pairing.played / 2 % book.size()].state(game.game()))) {
    throw InputError(kOtherBook);
  }
}

void count_as_played(Pairing& pairing, int white, const GameRecord& game) {
  // The players may have been named in another order this time.
  if (pairing.played++ == 0 && white != pairing.first) std::swap(pairing.first, pairing.second);
  pairing.begun.reset();
  if (pairing.played % 2 == 0 || !game.tournament || !game.tournament->opening_steps) return;
  pairing.begun = Opening::of(game.state);
  pairing.begun->actions.resize(*game.tournament->opening_steps);
}

}  // namespace

TournamentFacts Contest::facts() const {
  const Opening first = Opening::of(start);
  return {.opening_kind = name_of(openings.kind),
          .start_checksum = checksum_text(
              Json::array({first.position, first.actions, rules_checksum(start.game())})),
          .book_checksum = openings.book.empty() ? "" : checksum_text(openings.book)};
}

void resume_plan(MatchPlan& plan, const Contest& contest, const std::string& file,
                 const std::function<void(const GameRecord&)>& visit) {
  std::map<std::pair<int, int>, Pairing*> pairings;
  for (Pairing& pairing : plan.pairings)
    pairings[std::minmax(pairing.first, pairing.second)] = &pairing;
  const TournamentFacts own = contest.facts();

  for_each_rated_game(file, plan.game, [&](const GameRecord& game) {
    const TournamentFacts recorded = game.tournament.value_or(TournamentFacts{});
    expect_same_contest(recorded, own);
    std::array<int, 2> players{};
    for (const int side : {0, 1}) {
      const std::string& name = game.players[side];
      players[side] = static_cast<int>(std::ranges::find(plan.entrants, name, &Entrant::name) -
                                       plan.entrants.begin());
      if (players[side] == std::ssize(plan.entrants)) {
        return warn("the games of " + quote(name) +
                    " stay in the file, but not in the table; `orbital ratings` rates them all");
      }
      // Older records have no checksum, or only its first part.
      if (!contest.player_checksums[players[side]].starts_with(recorded.player_checksums[side])) {
        throw InputError(quote(name) +
                         " had other weights or options in this game; give it a new name=, or use "
                         "another --out");
      }
    }
    if (!game.tournament)
      warn(quote(file) +
           " does not say which weights its players had, so they are known by name alone");
    if (const auto found = pairings.find(std::minmax(players[0], players[1]));
        found != pairings.end()) {
      expect_opening_of(contest, *found->second, game.state);
      count_as_played(*found->second, players[0], game);
    }
    visit(game);
  });
}

}  // namespace orbital
