#include "training/arena/rating_table.hpp"

#include <fmt/format.h>

#include "core/support/input_error.hpp"
#include "core/support/text.hpp"

namespace orbital {
namespace {

Json games_json(const WinsAndLosses& games) {
  return {{"wins", games.wins},
          {"draws", games.draws},
          {"losses", games.losses},
          {"forfeits", games.forfeits},
          {"score", games.score()}};
}

}  // namespace

Json RatingTable::json() const {
  Json players = Json::array();
  for (int i = 0; i < std::ssize(standings.names); ++i) {
    const Interval elo = ratings.elo[i];
    Json player{{"name", standings.names[i]},
                {"elo", elo.value},
                {"elo_low", elo.low},
                {"elo_high", elo.high}};
    player.update(games_json(standings.totals[i]));
    players.push_back(player);
  }
  Json pairings = Json::array();
  for (const auto& [players_met, games] : standings.pairs) {
    const auto [first, second] = players_met;
    if (first > second) continue;
    Json pairing{{"first", standings.names[first]}, {"second", standings.names[second]}};
    pairing.update(games_json(games));
    pairing["second_forfeits"] = standings.between(second, first).forfeits;
    pairings.push_back(pairing);
  }
  Json json{{"game", game->name()},
            {"players", players},
            {"pairings", pairings},
            {"openings", standings.opening_kind()},
            {"distinct_games", standings.summary.distinct.size()},
            {"first_move_elo", interval_json(ratings.first_move)}};
  json.update(standings.summary.json());
  return json;
}

std::string RatingTable::csv() const {
  std::string csv = "name,elo,elo_low,elo_high,wins,draws,losses";
  csv += standings.has_forfeits ? ",forfeits\n" : "\n";
  for (int i = 0; i < std::ssize(standings.names); ++i) {
    const Interval elo = ratings.elo[i];
    const WinsAndLosses& own = standings.totals[i];
    csv += fmt::format("{},{:.1f},{:.1f},{:.1f},{},{},{}", csv_text(standings.names[i]), elo.value,
                       elo.low, elo.high, own.wins, own.draws, own.losses);
    csv += standings.has_forfeits ? fmt::format(",{}\n", own.forfeits) : "\n";
  }

  return csv;
}

TableMaker::TableMaker(const TableRequest& request, const std::vector<std::string>& names,
                       const std::vector<Path>& in_use)
    : csv_(text_output(request.csv_file, in_use)) {
  if (!request.anchor) return;
  anchor_ = std::ranges::find(names, *request.anchor) - names.begin();
  if (anchor_ < std::ssize(names)) return;
  throw InputError("--anchor " + quote(*request.anchor) + " is not among the players; " +
                   printable(suggestion(*request.anchor, names)));
}

RatingTable TableMaker::make(const Game& game, const Standings& standings) const {
  RatingTable table{
      &game, standings,
      fit_ratings(static_cast<int>(standings.names.size()), standings.scorer.tallies(), anchor_)};
  const Interval white = table.ratings.first_move;
  if (first_mover(game) == Side::Black)
    table.ratings.first_move = {-white.value, -white.high, -white.low};
  if (csv_) csv_->replace(table.csv());
  return table;
}

}  // namespace orbital
