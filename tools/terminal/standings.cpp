#include "tools/terminal/standings.hpp"

#include <numeric>

#include <fmt/format.h>

#include "core/support/text.hpp"
#include "tools/terminal/output.hpp"

namespace orbital {
namespace {

Json games_json(const WinsAndLosses& games) {
  return {{"wins", games.wins},
          {"draws", games.draws},
          {"losses", games.losses},
          {"forfeits", games.forfeits},
          {"score", games.score()}};
}

Json interval_json(const Interval& interval) {
  return {{"mean", interval.value}, {"low", interval.low}, {"high", interval.high}};
}

std::string elo_text(double elo) { return fmt::format("{:+}", std::lround(elo)); }

std::string endings_view(const PlaySummary& summary) {
  TextTable table({"ending", "games", "share (95% interval)"}, "<><");
  for (const auto& [reason, count] : summary.results.reasons) {
    table.add({reason, std::to_string(count), percent(summary.share_of(count))});
  }
  return table.str();
}

std::string cross_table_view(const Standings& standings, const CrossTable& games,
                             const std::vector<int>& order) {
  std::vector<std::string> headings{"#", "wins-draws-losses"};
  for (std::size_t place = 1; place <= order.size(); ++place)
    headings.push_back(std::to_string(place));
  TextTable table(headings, "><" + std::string(order.size(), '>'));
  for (std::size_t place = 0; place < order.size(); ++place) {
    std::vector<std::string> row{std::to_string(place + 1), standings.names[order[place]]};
    for (const int opponent : order) {
      const WinsAndLosses& pair = games.pairs[order[place]][opponent];
      row.push_back(
          pair.games() == 0 ? "." : fmt::format("{}-{}-{}", pair.wins, pair.draws, pair.losses));
      if (pair.forfeits > 0) row.back() += fmt::format(" ({} forfeited)", pair.forfeits);
    }
    table.add(row);
  }
  return table.str();
}

}  // namespace

Ratings ratings_of(const Standings& standings, const Game& game, std::optional<int> anchor) {
  Ratings ratings =
      fit_ratings(static_cast<int>(standings.names.size()), standings.scorer.tallies(), anchor);
  const Interval white = ratings.first_move;
  if (first_mover(game) == Side::Black)
    ratings.first_move = {-white.value, -white.high, -white.low};
  return ratings;
}

Json standings_json(const Standings& standings, const Ratings& ratings) {
  const CrossTable games = standings.cross_table();
  Json players = Json::array();
  for (int i = 0; i < std::ssize(standings.names); ++i) {
    const Interval elo = ratings.elo[i];
    Json player{{"name", standings.names[i]},
                {"elo", elo.value},
                {"elo_low", elo.low},
                {"elo_high", elo.high}};
    player.update(games_json(games.totals[i]));
    players.push_back(player);
  }
  Json pairings = Json::array();
  std::set<std::pair<int, int>> listed;
  for (const Tally& tally : standings.scorer.tallies()) {
    if (!listed.insert(std::minmax(tally.first, tally.second)).second) continue;
    Json pairing{{"first", standings.names[tally.first]},
                 {"second", standings.names[tally.second]}};
    pairing.update(games_json(games.pairs[tally.first][tally.second]));
    pairing["second_forfeits"] = games.pairs[tally.second][tally.first].forfeits;
    pairings.push_back(pairing);
  }
  Json json{{"players", players},
            {"pairings", pairings},
            {"openings", standings.opening_kind()},
            {"distinct_games", standings.summary.distinct.size()},
            {"first_move_elo", interval_json(ratings.first_move)}};
  json.update(summary_json(standings.summary));
  return json;
}

std::string standings_csv(const Standings& standings, const Ratings& ratings) {
  const CrossTable games = standings.cross_table();
  std::string csv = "name,elo,elo_low,elo_high,wins,draws,losses";
  csv += games.has_forfeits ? ",forfeits\n" : "\n";
  for (int i = 0; i < std::ssize(standings.names); ++i) {
    const Interval elo = ratings.elo[i];
    const WinsAndLosses& own = games.totals[i];
    csv += fmt::format("{},{:.1f},{:.1f},{:.1f},{},{},{}", csv_text(standings.names[i]), elo.value,
                       elo.low, elo.high, own.wins, own.draws, own.losses);
    csv += games.has_forfeits ? fmt::format(",{}\n", own.forfeits) : "\n";
  }

  return csv;
}

std::string standings_view(const Standings& standings, const Ratings& ratings) {
  std::vector<int> order(standings.names.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(),
                           [&](int player) { return ratings.elo[player].value; });
  const auto range = [](const Interval& elo) {
    return elo_text(std::floor(elo.low)) + " to " + elo_text(std::ceil(elo.high));
  };
  const CrossTable games = standings.cross_table();
  TextTable table(
      {"#", "player", "Elo", "95% interval", "wins", "draws", "losses", "score", "forfeits"},
      games.has_forfeits ? "><>>>>>>>" : "><>>>>>>");
  int place = 0;
  for (const int player : order) {
    const WinsAndLosses& own = games.totals[player];
    table.add({std::to_string(++place), standings.names[player],
               elo_text(ratings.elo[player].value), range(ratings.elo[player]),
               std::to_string(own.wins), std::to_string(own.draws), std::to_string(own.losses),
               percent(own.score()), std::to_string(own.forfeits)});
  }

  return fmt::format(
      "{}\n{}\n{}\n{} games, {} of them different. Openings: {}. Moving first is worth {} Elo "
      "({}).\n",
      table.str(), cross_table_view(standings, games, order), endings_view(standings.summary),
      standings.summary.results.games(), standings.summary.distinct.size(),
      printable(standings.opening_kind()), elo_text(ratings.first_move.value),
      range(ratings.first_move));
}

Json summary_json(const PlaySummary& summary) {
  const Interval white = summary.score_of(Side::White);
  Json reason_rates = Json::object();
  for (const auto& [reason, count] : summary.results.reasons) {
    reason_rates[reason] = interval_json(summary.share_of(count));
  }
  Json json = summary.results.json();
  json.update({{"steps", std::llround(summary.steps.sum)},
               {"turn_limit_draws", summary.turn_limit_draws},
               {"white_score", interval_json(white)},
               {"black_score", interval_json(summary.score_of(Side::Black))},
               {"draw_rate", interval_json(summary.draw_rate())},
               {"reason_rates", reason_rates},
               {"steps_per_game", interval_json(summary.mean_of(summary.steps))},
               {"turns_per_game", interval_json(summary.mean_of(summary.turns))},
               {"legal_steps", interval_json(summary.mean_of(summary.legal_steps))}});
  return json;
}

std::string summary_view(const PlaySummary& summary) {
  TextTable table({"measure", "games", "value (95% interval)"}, "<><");
  const auto add_share = [&](const char* name, std::int64_t count) {
    table.add({name, std::to_string(count), percent(summary.share_of(count))});
  };
  const auto add_mean = [&](const char* name, const Moments& moments) {
    const Interval mean = summary.mean_of(moments);
    table.add(
        {name, "",
         fmt::format("{:.1f}", mean.value) +
             (std::isnan(mean.low) ? ""
                                   : fmt::format(" ({:.1f} to {:.1f})", mean.low, mean.high))});
  };
  const Interval white = summary.score_of(Side::White);
  table.add({"white's score", "", percent(white)});
  table.add({"black's score", "", percent(summary.score_of(Side::Black))});
  add_share("white wins", summary.results.white_wins);
  add_share("black wins", summary.results.black_wins);
  add_share("draws", summary.results.draws - summary.turn_limit_draws);
  add_share("undecided at the turn limit", summary.turn_limit_draws);
  add_mean("steps a game", summary.steps);
  add_mean("turns a game", summary.turns);
  add_mean("legal steps a position", summary.legal_steps);
  return table.str() + "\n" + endings_view(summary);
}

}  // namespace orbital
