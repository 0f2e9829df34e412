#include "training/study/balance_report.hpp"

#include <fmt/format.h>

#include "core/support/figures.hpp"
#include "core/support/text.hpp"
#include "training/players/analysts.hpp"
#include "training/report/chart.hpp"

namespace orbital {
namespace {

using Row = std::vector<std::string>;

Json stage_json(const BalanceStage& stage) {
  const Interval white = stage.play.score_of(Side::White);
  const Interval draws = stage.play.draw_rate();
  return {{"generation", stage.generation},
          {"minutes", stage.minutes},
          {"simulations", stage.simulations},
          {"games", stage.play.results.games()},
          {"distinct_games", stage.play.distinct.size()},
          {"white_score", white.value},
          {"white_score_low", white.low},
          {"white_score_high", white.high},
          {"draw_rate", draws.value},
          {"draw_rate_low", draws.low},
          {"draw_rate_high", draws.high},
          {"mean_turns", stage.play.turns.mean()},
          {"reasons", stage.play.results.reasons}};
}

Row headings(const std::string& subject) {
  return {subject, "first player's score", "draws", "turns", "distinct games"};
}

Row figures(const std::string& subject, const Game& game, const BalanceStage& stage) {
  return {subject, percent(stage.play.score_of(first_mover(game))), percent(stage.play.draw_rate()),
          fmt::format("{:.1f}", stage.play.turns.mean()),
          fmt::format("{} of {}", stage.play.distinct.size(), stage.play.results.games())};
}

/// The last stage has no more training than the one before, so it is only in the table.
std::string charts_html(const Balance& balance) {
  // Where there is no interval, `fmin` and `fmax` shrink the band to its line.
  const auto drawn = [](const Interval& measure, double scale = 100) {
    return Interval{scale * measure.value, scale * std::fmin(measure.low, measure.value),
                    scale * std::fmax(measure.high, measure.value)};
  };
  ChartLine score{"first player's score", {}};
  ChartLine draws{"draws", {}};
  ChartLine turns{"turns", {}};
  for (const BalanceStage& stage : std::span(balance.stages).first(balance.stages.size() - 1)) {
    score.points.push_back({stage.minutes, drawn(stage.play.score_of(first_mover(*balance.game)))});
    draws.points.push_back({stage.minutes, drawn(stage.play.draw_rate())});
    turns.points.push_back({stage.minutes, drawn(stage.play.mean_of(stage.play.turns), 1)});
  }
  return "<main>" + chart_html("Results as it learns (%)", {score, draws}, true) +
         chart_html("Game length as it learns", {turns}, true) + "</main>\n";
}

}  // namespace

TextRows stage_rows(const Balance& balance) {
  TextRows rows{headings("player")};
  for (const BalanceStage& stage : balance.stages) {
    const std::string player = stage.generation == 0
                                   ? "random"
                                   : fmt::format("{} of training, sims={}",
                                                 clock_time(60 * stage.minutes), stage.simulations);
    rows.push_back(figures(player, *balance.game, stage));
  }
  return rows;
}

TextRows variant_rows(const std::vector<Balance>& variants) {
  TextRows rows{headings("game")};
  rows[0].emplace_back("perfect play");
  for (const Balance& balance : variants) {
    rows.push_back(figures(balance.game->name(), *balance.game, balance.stages.back()));
    rows.back().push_back(balance.exact_value ? outcome_name(*balance.exact_value) : "not settled");
  }
  return rows;
}

std::string title_of(const Balance& balance) {
  return fmt::format("{}, in which {} begins", balance.game->name(),
                     name_of(first_mover(*balance.game)));
}

Json balance_json(const Balance& balance) {
  Json json{{"game", balance.game->name()},
            {"first_player", name_of(first_mover(*balance.game))},
            {"exact_value", balance.exact_value ? Json(*balance.exact_value) : Json()}};
  json.update(stage_json(balance.stages.back()));
  for (const BalanceStage& stage : balance.stages) json["stages"].push_back(stage_json(stage));
  return json;
}

std::string balance_page(const std::vector<Balance>& variants) {
  std::string body = fmt::format("<header><h1>Balance</h1><p>{}</p></header>\n{}", kBalanceSummary,
                                 table_html(variant_rows(variants)));
  for (const Balance& balance : variants) {
    body += fmt::format("<h2>{}</h2>\n{}{}", html_text(title_of(balance)),
                        table_html(stage_rows(balance)), charts_html(balance));
  }
  return page_html("Balance", body);
}

}  // namespace orbital
