#include "training/arena/standings.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/records/record_files.hpp"
#include "core/support/input_error.hpp"
#include "core/support/log.hpp"
#include "core/support/text.hpp"

namespace orbital {
namespace {

/// The fit's time grows with the cube of the number of players.
constexpr std::size_t kMostPlayers = 1000;

}  // namespace

void for_each_rated_game(const std::string& file, const Game*& game,
                         const std::function<void(const GameRecord&)>& visit, bool pools) {
  std::int64_t unusable = 0;
  RecordReading reading{game, {}};
  reading.visit = [&](const GameRecord& record) {
    if (game == nullptr) reading.game = game = &record.state.game();
    const bool is_variant = game->info().name == record.state.game().info().name;
    if (game != &record.state.game() && !(pools && is_variant)) {
      throw InputError(fmt::format("the record is of {}, but the other games are of {}{}",
                                   record.state.game().name(), game->name(),
                                   is_variant ? "; `ratings --pool` rates them together" : ""));
    }
    const auto& [white, black] = record.players;
    if (record.result() && white != black && !white.empty() && !black.empty()) {
      visit(record);
    } else {
      ++unusable;
    }
    return true;
  };
  read_records(LineReader(file), reading);
  if (unusable > 0) {
    warn(
        fmt::format("{} games in {} are left out: they are unfinished, or lack two different names "
                    "for \"white\" and \"black\"",
                    unusable, quote(file)));
  }
}

int Standings::number_of(const std::string& name) {
  const auto number = std::ranges::find(names, name) - names.begin();
  if (number == kMostPlayers)
    throw InputError(fmt::format("there are more than {} players", kMostPlayers));
  if (number == std::ssize(names)) names.push_back(name);
  totals.resize(names.size());
  return static_cast<int>(number);
}

void Standings::add(const GameRecord& game) {
  const std::array players{number_of(game.players[0]), number_of(game.players[1])};
  const ScoredGame scored = scored_game(players[0], players[1], game.state, *game.result());
  scorer.add(scored);
  for (const int side : {0, 1}) {
    const int outcome = side == 0 ? scored.for_white : -scored.for_white;
    for (WinsAndLosses* own :
         {&totals[players[side]], &pairs[{players[side], players[1 - side]}]}) {
      ++*std::array{&own->losses, &own->draws, &own->wins}[outcome + 1];
      own->forfeits += scored.is_forfeit && outcome < 0 ? 1 : 0;
    }
  }
  has_forfeits = has_forfeits || scored.is_forfeit;
  summary.add(game.state, *game.result());
  if (game.tournament && !game.tournament->opening_kind.empty())
    opening_kinds.insert(game.tournament->opening_kind);
}

std::string Standings::opening_kind() const {
  if (opening_kinds.empty()) return "unknown";
  return opening_kinds.size() == 1 ? *opening_kinds.begin() : "mixed";
}

void Standings::expect_linked() const {
  std::set<int> linked{0};
  for (std::size_t before = 0; std::exchange(before, linked.size()) != linked.size();) {
    for (const Tally& tally : scorer.tallies()) {
      if (linked.contains(tally.first) || linked.contains(tally.second))
        linked.insert({tally.first, tally.second});
    }
  }
  for (int player = 0; player < std::ssize(names); ++player) {
    if (linked.contains(player)) continue;
    throw InputError("no games link " + quote(names[player]) + " with " + quote(names[0]) +
                     ", so they cannot be rated on one scale");
  }
}

}  // namespace orbital
