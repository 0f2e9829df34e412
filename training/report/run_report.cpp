#include "training/report/run_report.hpp"

#include <chrono>

#include <fmt/format.h>

#include "core/support/figures.hpp"
#include "core/support/line_reader.hpp"
#include "core/support/text.hpp"
#include "training/config/config_file.hpp"
#include "training/report/chart.hpp"
#include "training/report/html.hpp"
#include "training/report/tensorboard.hpp"

namespace orbital {
namespace {

constexpr int kMostRows = 400;
/// An Elo interval around 0 that is wider than this also holds gains worth more training.
constexpr double kWidestTellingInterval = 100;
constexpr const char* kElo = "rating/elo";
constexpr const char* kEloLow = "rating_interval/low";
constexpr const char* kEloHigh = "rating_interval/high";
/// An interval's tags add these suffixes to the name of its value's group.
constexpr const char* kLow = "_interval/low";
constexpr const char* kHigh = "_interval/high";

/// By default a missing field is not a number, and so is whatever is worked out from it.
double number_in(const Json& object, const std::string& key, double missing = NAN) {
  return object.contains(key) && object[key].is_number() ? object[key].get<double>() : missing;
}

bool is_checkpoint(const Json& metrics, const std::string& opponent) {
  return metrics.value("ratings", Json::object()).contains(opponent);
}

std::vector<std::pair<std::string, double>> baseline_scores(const Json& metrics) {
  std::vector<std::pair<std::string, double>> scores;
  const Json all = metrics.value("scores", Json::object());
  for (const auto& opponent : all.items()) {
    if (!is_checkpoint(metrics, opponent.key()))
      scores.emplace_back(opponent.key(), number_in(opponent.value(), "score"));
  }
  return scores;
}

std::map<std::string, double> scalars_of(const Json& metrics) {
  const auto field = [&](const char* key) { return number_in(metrics, key); };
  const double percent = 100 / field("games");
  std::map<std::string, double> scalars{
      {"gain/elo", field("gain")},
      {"gain_interval/low", field("gain_low")},
      {"gain_interval/high", field("gain_high")},
      {kElo, field("elo")},
      {kEloLow, field("elo_low")},
      {kEloHigh, field("elo_high")},
      {"error_percent/shipped_suite", 100 * field("suite_error_rate")},
      {"loss/policy", field("policy_loss")},
      {"loss/value", field("value_loss")},
      {"thousands_per_second/simulations", field("simulations") / field("selfplay_seconds") / 1000},
      {"seconds/self-play", field("selfplay_seconds")},
      {"seconds/learning", field("learning_seconds")},
      {"result_percent/white_wins", percent * field("white_wins")},
      {"result_percent/draws", percent * field("draws")},
      {"result_percent/black_wins", percent * field("black_wins")},
      {"game_length/steps", field("mean_steps")},
      {"learner/learning_rate", field("learning_rate")},
      {"learner/window", field("window")},
      {"learner/int8_error", field("int8_error")}};
  const Json reasons = metrics.value("reasons", Json::object());
  for (const auto& reason : reasons.items()) {
    scalars["ending_percent/" + reason.key()] = percent * number_in(reasons, reason.key());
  }
  const Json losses = metrics.value("losses", Json::object());
  for (const auto& loss : losses.items())
    scalars["own_loss/" + loss.key()] = number_in(losses, loss.key());
  for (const auto& [name, score] : baseline_scores(metrics))
    scalars["score_percent/" + name] = 100 * score;
  std::erase_if(scalars, [](const auto& scalar) { return !std::isfinite(scalar.second); });
  return scalars;
}

std::string missing_games(const Json& metrics) {
  std::vector<std::string> causes;
  for (const Json& cause : metrics.value("games_cut_by", Json::array()))
    causes.emplace_back(cause == "time" ? "its time ran out"
                                        : "selfplay.games caps evaluation.games");
  if (causes.empty()) return "";
  std::vector<std::string> counts;
  const auto add = [&](double played, const char* asked, const std::string& purpose) {
    if (played < number_in(metrics, asked))
      counts.push_back(
          fmt::format("{} of {} games {}", played, number_in(metrics, asked), purpose));
  };
  add(number_in(metrics, "gain_games"), "games_asked", "for the gain");
  const Json scores = metrics.value("scores", Json::object());
  for (const auto& opponent : scores.items()) {
    const bool is_best = is_checkpoint(metrics, opponent.key());
    add(number_in(opponent.value(), "games"), is_best ? "games_asked" : "baseline_games_asked",
        "against " + (is_best ? "the best" : printable(opponent.key())));
  }
  return fmt::format("The evaluation played {}, as {}.", join(counts, ", "), join(causes, " and "));
}

/// Says which games of an evaluation were not played, or were forfeited.
std::string evaluation_shortfall(const Json& metrics) {
  std::string text = missing_games(metrics);
  const Json scores = metrics.value("scores", Json::object());
  for (const auto& opponent : scores.items()) {
    if (const double forfeits = number_in(opponent.value(), "forfeits", 0); forfeits > 0)
      text += fmt::format(" {} forfeited {} of its games.", printable(opponent.key()), forfeits);
  }
  return std::string(trim(text));
}

}  // namespace

std::string progress_verdict(const Json& metrics) {
  const auto field = [&](const char* key) { return number_in(metrics, key, 0); };
  const bool is_wide = field("gain_high") - field("gain_low") > kWidestTellingInterval;
  const char* answer = is_wide ? "There are too few games to tell" : "No gain shows";
  if (field("gain_low") > 0) answer = "It still improves";
  if (field("gain_high") < 0) answer = "It has become weaker";
  const std::string since =
      field("gain_since") > 0 ? fmt::format("generation {}", field("gain_since")) : "its start";
  const std::string shortfall = evaluation_shortfall(metrics);
  return fmt::format(
      "{}: generation {} is {:+} Elo against {} in {} games (95% interval {:+} to {:+}).{}{}",
      answer, field("generation"), std::lround(field("gain")), since, field("gain_games"),
      std::lround(field("gain_low")), std::lround(field("gain_high")),
      shortfall.empty() ? "" : " " + shortfall,
      field("best") == 0 ? " The --init model has not been beaten, and stays the best." : "");
}

std::string generation_view(const Json& metrics) {
  const auto number = [&](const char* key) { return metrics[key].get<double>(); };
  std::string line = fmt::format(
      "generation {:>3}  {:>5}  {:>5} games  {:>4.0f}k sims/s  policy loss {:.3f}  value loss "
      "{:.3f}",
      number("generation"), clock_time(number("seconds")), number("games"),
      number("simulations") / number("selfplay_seconds") / 1000, number("policy_loss"),
      number("value_loss"));
  if (!metrics.contains("gain")) return line;
  line += fmt::format("\n  {} games: gain {:+} ±{:.0f} Elo since generation {}",
                      number("gain_games"), std::lround(number("gain")),
                      number("gain_high") - number("gain"), number("gain_since"));
  for (const auto& [name, score] : baseline_scores(metrics))
    line += fmt::format("  {} {:.0f}%", printable(name), 100 * score);
  if (metrics.contains("suite_error_rate"))
    line += "  errors " + percent(number("suite_error_rate"));
  if (metrics["best"] == 0) line += "  the --init model stays the best";
  if (metrics["best"] == metrics["generation"]) line += "  new best";
  const std::string shortfall = evaluation_shortfall(metrics);
  return shortfall.empty() ? line : line + "\n  " + shortfall;
}

RunReport::RunReport(RunPaths paths, Config config)
    : paths_(std::move(paths)), config_(std::move(config)) {
  std::string events = tensorboard_header();
  for_each_line(paths_.metrics().string(),
                [&](const std::string& line) { events += take(parse_json(line)); });
  const std::vector<Path> earlier = paths_.event_files();
  if (earlier.size() == 1 && file_holds(earlier[0], events)) {
    events_ = earlier[0];
    return;
  }
  // A running TensorBoard reads a file only once, and then those whose names sort after it.
  for (const Path& file : earlier) std::filesystem::remove(file);
  events_ = paths_.events(std::chrono::system_clock::now().time_since_epoch().count());
  append_to_file(events_, events);
}

// Each fit moves all checkpoints against the baselines, so only ratings of one fit make a curve.
void RunReport::take_ratings(const Json& ratings) {
  if (ratings.empty()) return;
  for (Row& row : rows_) {
    const auto elo = ratings.find(generation_name(row.generation));
    for (const char* tag : {kElo, kEloLow, kEloHigh}) row.scalars.erase(tag);
    if (elo == ratings.end()) continue;
    row.scalars[kElo] = elo->at(0);
    row.scalars[kEloLow] = elo->at(1);
    row.scalars[kEloHigh] = elo->at(2);
  }
}

std::string RunReport::take(const Json& metrics) {
  Row row{metrics.at("generation"), number_in(metrics, "seconds", 0), scalars_of(metrics)};
  games_ += number_in(metrics, "games", 0);
  best_generation_ = static_cast<int>(number_in(metrics, "best", 0));
  if (metrics.contains("gain")) verdict_ = progress_verdict(metrics);
  while (row.generation / stride_ > kMostRows) stride_ *= 2;
  std::erase_if(rows_, [&](const Row& old) {
    return old.generation % stride_ != 0 && !old.scalars.contains(kElo);
  });
  take_ratings(metrics.value("ratings", Json::object()));
  const Row& kept = rows_.emplace_back(std::move(row));
  return tensorboard_scalars(kept.generation, kept.seconds, kept.scalars);
}

void RunReport::add(const Json& metrics) {
  append_to_file(events_, take(metrics));
  write_page(false);
}

std::string RunReport::chart(const std::string& title, const std::string& group,
                             bool from_zero) const {
  std::map<std::string, std::vector<ChartPoint>> by_name;
  for (const Row& row : rows_) {
    for (const auto& [tag, value] : row.scalars) {
      if (!tag.starts_with(group + "/")) continue;
      const bool has_interval =
          row.scalars.contains(group + kLow) && row.scalars.contains(group + kHigh);
      by_name[tag.substr(group.size() + 1)].push_back(
          {row.seconds / 60, has_interval ? Interval{value, row.scalars.at(group + kLow),
                                                     row.scalars.at(group + kHigh)}
                                          : Interval{value, value, value}});
    }
  }
  std::vector<ChartLine> lines;
  for (auto& [name, points] : by_name) {
    lines.push_back({name, std::move(points)});
    if (group != "score_percent" && group != "own_loss")
      std::ranges::replace(lines.back().name, '_', ' ');
  }
  return chart_html(title, std::move(lines), from_zero);
}

void RunReport::write_page(bool is_finished) const {
  const std::vector<std::string>& baselines = config_.evaluation.baselines;
  const std::string anchor = baselines.empty() ? "the first checkpoint" : baselines.front();
  const std::string charts =
      chart("Elo over the checkpoint from half-way, with its 95% interval", "gain", true) +
      chart("Score against each baseline (%)", "score_percent", true) +
      chart("Errors against perfect play (%)", "error_percent", true) +
      chart("Elo above " + anchor + ", with its 95% interval", "rating", false) +
      chart("Losses", "loss", true) + chart("Your own loss", "own_loss", true) +
      chart("Self-play speed (thousands a second)", "thousands_per_second", true) +
      chart("Seconds in a generation", "seconds", true) +
      chart("Results (% of games)", "result_percent", true) +
      chart("Endings (% of games)", "ending_percent", true) +
      chart("Game length", "game_length", true);
  const std::string progress =
      rows_.empty()
          ? "the first generation is under way"
          : fmt::format(
                "{} generations and {:.0f} games in {:.1f} minutes · the best is generation {}",
                rows_.back().generation, games_, rows_.back().seconds / 60, best_generation_);
  const std::string body = fmt::format(
      R"(<header><h1>{name}</h1><p><strong>{verdict}</strong></p><p>{game} · {progress} · openings: {openings} · {status}</p></header>
<main>
{charts}</main>
<details><summary>Config</summary><pre>{config}</pre></details>
)",
      fmt::arg("name", html_text(paths_.name())), fmt::arg("game", html_text(config_.game)),
      fmt::arg("progress", progress), fmt::arg("verdict", html_text(verdict_)),
      fmt::arg("openings", html_text(config_.evaluation.openings)),
      fmt::arg("status", is_finished ? "finished" : "not finished"), fmt::arg("charts", charts),
      fmt::arg("config", html_text(config_yaml(config_))));
  write_file_if_changed(paths_.report(), page_html(paths_.name(), body, !is_finished));
}

}  // namespace orbital
