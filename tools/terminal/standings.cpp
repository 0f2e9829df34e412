#include <numeric>

#include <fmt/format.h>

#include "core/support/text.hpp"
#include "tools/terminal/output.hpp"
#include "tools/terminal/views.hpp"

namespace orbital {
namespace {

std::string elo_text(double elo) { return fmt::format("{:+}", std::lround(elo)); }

std::string endings_view(const PlaySummary& summary) {
  TextTable table({"ending", "games", "share (95% interval)"}, "<><");
  for (const auto& [reason, count] : summary.results.reasons) {
    table.add({reason, std::to_string(count), percent(summary.share_of(count))});
  }
  return table.str();
}

std::string cross_table_view(const Standings& standings, const std::vector<int>& order) {
  std::vector<std::string> headings{"#", "wins-draws-losses"};
  for (std::size_t place = 1; place <= order.size(); ++place)
    headings.push_back(std::to_string(place));
  TextTable table(headings, "><" + std::string(order.size(), '>'));
  for (std::size_t place = 0; place < order.size(); ++place) {
    std::vector<std::string> row{std::to_string(place + 1), standings.names[order[place]]};
    for (const int opponent : order) {
      const WinsAndLosses pair = standings.between(order[place], opponent);
      row.push_back(
          pair.games() == 0 ? "." : fmt::format("{}-{}-{}", pair.wins, pair.draws, pair.losses));
      if (pair.forfeits > 0) row.back() += fmt::format(" ({} forfeited)", pair.forfeits);
    }
    table.add(row);
  }
  return table.str();
}

}  // namespace

std::string standings_view(const RatingTable& rated) {
  const Standings& standings = rated.standings;
  const Ratings& ratings = rated.ratings;
  std::vector<int> order(standings.names.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(),
                           [&](int player) { return ratings.elo[player].value; });
  const auto range = [](const Interval& elo) {
    return elo_text(std::floor(elo.low)) + " to " + elo_text(std::ceil(elo.high));
  };
  TextTable table(
      {"#", "player", "Elo", "95% interval", "wins", "draws", "losses", "score", "forfeits"},
      standings.has_forfeits ? "><>>>>>>>" : "><>>>>>>");
  int place = 0;
  for (const int player : order) {
    const WinsAndLosses& own = standings.totals[player];
    table.add({std::to_string(++place), standings.names[player],
               elo_text(ratings.elo[player].value), range(ratings.elo[player]),
               std::to_string(own.wins), std::to_string(own.draws), std::to_string(own.losses),
               percent(own.score()), std::to_string(own.forfeits)});
  }

  return fmt::format(
      "{}\n{}\n{}\n{} games, {} of them different. Openings: {}. Moving first is worth {} Elo "
      "({}).\n",
      table.str(), cross_table_view(standings, order), endings_view(standings.summary),
      standings.summary.results.games(), standings.summary.distinct.size(),
      printable(standings.opening_kind()), elo_text(ratings.first_move.value),
      range(ratings.first_move));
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
