#include "training/score.hpp"

#include <set>

#include <fmt/format.h>

#include "core/records/position_request.hpp"
#include "core/support/input_error.hpp"

namespace orbital {
namespace {

std::string kind_of(const Suite& suite, const SuiteError& error) {
  if (suite[error.index].game->has_chance()) return "lower_chances";
  return fmt::format("{}_to_{}", error.best_outcome > 0 ? "win" : "draw",
                     error.chosen_outcome < 0 ? "loss" : "draw");
}

ListedError listed_error(const Suite& suite, const SuiteError& error) {
  const SuitePosition& position = suite[error.index];
  const State state = position.opening.state(*position.game);
  ListedError listed{error.index + 1, position.game->name(), state.text(), kind_of(suite, error),
                     state.step_name(error.chosen)};
  for (const auto& [action, outcome] : position.outcomes) {
    if (!position.is_error(action)) listed.best.push_back(state.step_name(action));
  }
  std::ranges::sort(listed.best);
  return listed;
}

/// `known` is the game of a player's network, or null.
Suite suite_of(const ScoreRequest& request, const Game* known) {
  const PositionRequest named{request.game_name};
  if (request.suite_file) return read_suite(*request.suite_file, named.game_or(known));
  const State start = named.state(known);
  if (std::optional<Suite> shipped = shipped_suite(start.game())) return *shipped;
  throw InputError("no suite is shipped for " + start.game().name() + ": give --suite FILE");
}

ScoreResult score_on(const Suite& suite, const PlayerChoice& player, const ScoreRequest& request) {
  const Compute& compute = request.compute;
  std::set<const Game*> games;
  for (const SuitePosition& position : suite) games.insert(position.game);
  const auto players = [&](const Game& game) {
    return player_factory(resolve(player, &game, compute), game,
                          compute.on_every_thread(games.size()));
  };
  ProgressCounter progress(request.on_progress, std::ssize(suite), "positions");
  ScoreResult result{
      score_suite(suite, players, compute.seed(), compute.threads, [&] { progress.add(); })};
  if (std::ranges::all_of(games, &Game::has_chance)) result.kinds.clear();
  for (const SuiteError& error : result.score.errors) {
    ++result.kinds[kind_of(suite, error)];
    if (result.worst.size() < request.worst) result.worst.push_back(listed_error(suite, error));
  }
  return result;
}

Interval difference_to(const SuiteScore& first, const SuiteScore& other) {
  std::set<std::size_t> either;
  for (const SuiteScore* score : {&first, &other}) {
    for (const SuiteError& error : score->errors) either.insert(error.index);
  }
  return paired_difference(static_cast<double>(either.size() - first.errors.size()),
                           static_cast<double>(either.size() - other.errors.size()),
                           static_cast<double>(first.positions));
}

}  // namespace

Json ScoreResult::json() const {
  Json listed = Json::array();
  for (const ListedError& error : worst) {
    listed.push_back({{"number", error.number},
                      {"game", error.game},
                      {"position", error.position},
                      {"kind", error.kind},
                      {"chosen", error.chosen},
                      {"best", error.best}});
  }
  const Interval rate = score.error_rate();
  return {{"positions", score.positions},
          {"errors", score.errors.size()},
          {"error_rate", rate.value},
          {"error_rate_low", rate.low},
          {"error_rate_high", rate.high},
          {"mean_loss", score.mean_loss},
          {"kinds", kinds},
          {"worst", listed}};
}

Json ScoreComparison::json() const {
  Json players = Json::array();
  for (const auto& [name, result, difference] : rows) {
    players.push_back({{"name", name},
                       {"difference", difference.value},
                       {"difference_low", difference.low},
                       {"difference_high", difference.high}});
    players.back().update(result.json());
  }
  return {{"positions", rows.front().result.score.positions}, {"players", players}};
}

ScoreResult score(const ScoreRequest& request) {
  return score_on(suite_of(request, own_game(request.player)), request.player, request);
}

ScoreComparison compare_scores(const ScoreRequest& request,
                               const std::vector<PlayerChoice>& rivals) {
  std::vector<PlayerChoice> players = rivals;
  players.insert(players.begin(), request.player);
  const Suite suite = suite_of(request, first_own_game(players));
  ScoreComparison comparison;
  for (const PlayerChoice& player : players) {
    const ScoreResult result = score_on(suite, player, request);
    comparison.rows.push_back({name_of(player), result,
                               comparison.rows.empty()
                                   ? Interval{}
                                   : difference_to(comparison.rows[0].result.score, result.score)});
  }
  return comparison;
}

}  // namespace orbital
