#include "tools/standings.hpp"

#include <numeric>

#include <fmt/format.h>

#include "tools/output.hpp"

namespace orbital {
namespace {

struct Record {
  std::int64_t wins = 0;
  std::int64_t draws = 0;
  std::int64_t losses = 0;

  std::int64_t games() const { return wins + draws + losses; }
  double score() const {
    return static_cast<double>(2 * wins + draws) /
           static_cast<double>(std::max<std::int64_t>(1, 2 * games()));
  }
};

/// Against one opponent, or all.
Record record_of(const Standings& standings, int player,
                 std::optional<int> opponent = std::nullopt) {
  Record record;
  for (const Tally& tally : standings.tallies) {
    const bool is_first = tally.first == player;
    if (!is_first && tally.second != player) continue;
    if (opponent && *opponent != (is_first ? tally.second : tally.first)) continue;
    record.wins += tally.count(is_first ? 2 : 0);
    record.draws += tally.count(1);
    record.losses += tally.count(is_first ? 0 : 2);
  }
  return record;
}

Json record_json(const Record& record) {
  return {{"wins", record.wins},
          {"draws", record.draws},
          {"losses", record.losses},
          {"score", record.score()}};
}

Json interval_json(const Interval& interval) {
  return {{"mean", interval.value}, {"low", interval.low}, {"high", interval.high}};
}

Interval black_score(const Interval& white) {
  return {1 - white.value, 1 - white.high, 1 - white.low};
}

std::string elo_text(double elo) { return fmt::format("{:+}", std::lround(elo)); }

std::string endings_view(const PlaySummary& summary) {
  TextTable table({"ending", "games", "share (95% interval)"}, "<><");
  for (const auto& [reason, count] : summary.reasons) {
    table.add({reason, std::to_string(count), percent(share_interval(count, summary.games))});
  }
  return table.str();
}

std::string cross_table(const Standings& standings, const std::vector<int>& order) {
  std::vector<std::string> headings{"#", "wins-draws-losses"};
  for (std::size_t place = 1; place <= order.size(); ++place)
    headings.push_back(std::to_string(place));
  TextTable table(headings, "><" + std::string(order.size(), '>'));
  for (std::size_t place = 0; place < order.size(); ++place) {
    std::vector<std::string> row{std::to_string(place + 1), standings.names[order[place]]};
    for (const int opponent : order) {
      const Record record = record_of(standings, order[place], opponent);
      row.push_back(record.games() == 0
                        ? "."
                        : fmt::format("{}-{}-{}", record.wins, record.draws, record.losses));
    }
    table.add(row);
  }
  return table.str();
}

}  // namespace

Json standings_json(const Standings& standings) {
  Json players = Json::array();
  for (int i = 0; i < std::ssize(standings.names); ++i) {
    const Interval elo = standings.ratings.elo[i];
    Json player{{"name", standings.names[i]},
                {"elo", elo.value},
                {"elo_low", elo.low},
                {"elo_high", elo.high}};
    player.update(record_json(record_of(standings, i)));
    players.push_back(player);
  }
  Json pairings = Json::array();
  for (const Tally& tally : standings.tallies) {
    Json pairing{{"first", standings.names[tally.first]},
                 {"second", standings.names[tally.second]}};
    pairing.update(record_json(record_of(standings, tally.first, tally.second)));
    pairings.push_back(pairing);
  }
  Json json{{"players", players},
            {"pairings", pairings},
            {"distinct_games", standings.summary.distinct.size()},
            {"first_move_elo", interval_json(standings.ratings.first_move)}};
  json.update(summary_json(standings.summary));
  return json;
}

std::string standings_csv(const Standings& standings) {
  std::string csv = "name,elo,elo_low,elo_high,wins,draws,losses\n";
  for (int i = 0; i < std::ssize(standings.names); ++i) {
    const Interval elo = standings.ratings.elo[i];
    const Record record = record_of(standings, i);
    csv += fmt::format("{},{:.1f},{:.1f},{:.1f},{},{},{}\n", csv_text(standings.names[i]),
                       elo.value, elo.low, elo.high, record.wins, record.draws, record.losses);
  }
  return csv;
}

std::string standings_view(const Standings& standings) {
  const Ratings& ratings = standings.ratings;
  std::vector<int> order(standings.names.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(),
                           [&](int player) { return ratings.elo[player].value; });
  const auto range = [](const Interval& elo) {
    return elo_text(std::floor(elo.low)) + " to " + elo_text(std::ceil(elo.high));
  };
  TextTable table({"#", "player", "Elo", "95% interval", "wins", "draws", "losses", "score"},
                  "><>>>>>>");
  int place = 0;
  for (const int player : order) {
    const Record record = record_of(standings, player);
    table.add({std::to_string(++place), standings.names[player],
               elo_text(ratings.elo[player].value), range(ratings.elo[player]),
               std::to_string(record.wins), std::to_string(record.draws),
               std::to_string(record.losses), percent(record.score())});
  }
  return fmt::format(
      "{}\n{}\n{}\n{} games, {} of them different. Moving first is worth {} Elo ({}).\n",
      table.str(), cross_table(standings, order), endings_view(standings.summary),
      standings.summary.games, standings.summary.distinct.size(),
      elo_text(ratings.first_move.value), range(ratings.first_move));
}

Json summary_json(const PlaySummary& summary) {
  const Interval white = score_interval(summary.white_score);
  Json reason_rates = Json::object();
  for (const auto& [reason, count] : summary.reasons) {
    reason_rates[reason] = interval_json(share_interval(count, summary.games));
  }
  return {{"games", summary.games},
          {"steps", std::llround(summary.steps.sum)},
          {"white_wins", summary.white_wins},
          {"draws", summary.draws},
          {"black_wins", summary.black_wins},
          {"turn_limit_draws", summary.turn_limit_draws},
          {"reasons", summary.reasons},
          {"white_score", interval_json(white)},
          {"black_score", interval_json(black_score(white))},
          {"draw_rate", interval_json(share_interval(summary.draws, summary.games))},
          {"reason_rates", reason_rates},
          {"steps_per_game", interval_json(count_interval(summary.steps))},
          {"turns_per_game", interval_json(count_interval(summary.turns))},
          {"legal_steps", interval_json(count_interval(summary.legal_steps))}};
}

std::string summary_view(const PlaySummary& summary) {
  TextTable table({"measure", "games", "value (95% interval)"}, "<><");
  const auto add_share = [&](const char* name, std::int64_t count) {
    table.add({name, std::to_string(count), percent(share_interval(count, summary.games))});
  };
  const auto add_mean = [&](const char* name, const Moments& moments) {
    const Interval mean = count_interval(moments);
    table.add(
        {name, "", fmt::format("{:.1f} ({:.1f} to {:.1f})", mean.value, mean.low, mean.high)});
  };
  const Interval white = score_interval(summary.white_score);
  table.add({"white's score", "", percent(white)});
  table.add({"black's score", "", percent(black_score(white))});
  add_share("white wins", summary.white_wins);
  add_share("black wins", summary.black_wins);
  add_share("draws", summary.draws - summary.turn_limit_draws);
  add_share("undecided at the turn limit", summary.turn_limit_draws);
  add_mean("steps a game", summary.steps);
  add_mean("turns a game", summary.turns);
  add_mean("legal steps a position", summary.legal_steps);
  return table.str() + "\n" + endings_view(summary);
}

}  // namespace orbital
