#include "training/score.hpp"

#include <set>

#include <fmt/format.h>

#include "core/records/position_request.hpp"
#include "core/support/input_error.hpp"

namespace orbital {
namespace {

std::string kind_of(const SuiteError& error) {
  return fmt::format("{}_to_{}", error.best_outcome > 0 ? "win" : "draw",
                     error.chosen_outcome < 0 ? "loss" : "draw");
}

ListedError listed_error(const Suite& suite, const SuiteError& error) {
  const SuitePosition& position = suite[error.index];
  const State state = position.opening.state(*position.game);
  ListedError listed{error.index + 1, position.game->name(), state.text(), kind_of(error),
                     state.step_name(error.chosen)};
  for (const auto& [action, outcome] : position.outcomes) {
    if (outcome == error.best_outcome) listed.best.push_back(state.step_name(action));
  }
  std::ranges::sort(listed.best);
  return listed;
}

Suite suite_of(const ScoreRequest& request) {
  const PositionRequest named{request.game_name};
  const Game* known = own_game(request.player);
  if (request.suite_file) return read_suite(*request.suite_file, named.game_or(known));
  const State start = named.state(known);
  if (std::optional<Suite> shipped = shipped_suite(start.game())) return *shipped;
  throw InputError("no suite is shipped for " + start.game().name() + ": give --suite FILE");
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
          {"kinds", kinds},
          {"worst", listed}};
}

ScoreResult score(const ScoreRequest& request) {
  const Compute& compute = request.compute;
  const Suite suite = suite_of(request);
  std::set<const Game*> games;
  for (const SuitePosition& position : suite) games.insert(position.game);
  const auto players = [&](const Game& game) {
    return player_factory(resolve(request.player, &game, compute), game,
                          compute.on_every_thread(games.size()));
  };
  ProgressCounter progress(request.on_progress, std::ssize(suite), "positions");
  ScoreResult result{
      score_suite(suite, players, compute.seed(), compute.threads, [&] { progress.add(); })};
  for (const SuiteError& error : result.score.errors) {
    ++result.kinds[kind_of(error)];
    if (result.worst.size() < request.worst) result.worst.push_back(listed_error(suite, error));
  }
  return result;
}

}  // namespace orbital
