#include "tools/web/api.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/record.hpp"
#include "core/registry.hpp"
#include "core/support/input_error.hpp"
#include "core/support/stopwatch.hpp"
#include "core/support/text.hpp"
#include "tools/web/board_view.hpp"
#include "training/players/analysts.hpp"

namespace orbital {
namespace {

constexpr std::int64_t kUsualSimulations = 1000;
constexpr std::int64_t kMostSimulations = 200'000;
/// A game with its options is never freed.
constexpr std::size_t kMostGameNames = 1000;
constexpr std::size_t kLongestGameName = 200;
constexpr std::size_t kLargestReport = 16 * kMegabyte;

std::string text_in(const Json& request, const std::string& key) {
  std::optional<std::string> text = text_field(request, key);
  if (!text) throw InputError("the request needs " + quote(key) + " as text");
  return std::move(*text);
}

Json options_json(const Game& game) {
  Json options = Json::array();
  for (const Option& option : game.info().options) {
    options.push_back(
        {{"key", option.key},
         {"help", option.help},
         {"value", game.options().text(option.key)},
         {"choices", option.kind == Option::Kind::Choice ? Json(option.values) : Json()}});
  }
  return options;
}

}  // namespace

Api::Api(Catalogue catalogue, Resources resources, std::uint64_t seed)
    : catalogue_(std::move(catalogue)), resources_(std::move(resources)), random_(seed) {}

const Game& Api::game_of(const Json& request) {
  const std::string name = text_in(request, "game");
  const std::scoped_lock lock(games_mutex_);
  if (name.size() > kLongestGameName) throw InputError("the game's name is too long");
  if (games_seen_.size() >= kMostGameNames && !games_seen_.contains(name)) {
    throw InputError("the server has been asked for too many different games; start it again");
  }
  const Game& game = find_game(name);
  games_seen_.insert(name);
  return game;
}

Json Api::catalogue(const Json& request) {
  const std::vector<GameInfo> all = registered_games();
  const Game& game = request.contains("game") ? game_of(request) : find_game(all.front().name);
  Json games = Json::array();
  for (const GameInfo& info : all) games.push_back(info.name);
  Json players = Json::array();
  for (const ListedPlayer& player : catalogue_.players(game)) {
    players.push_back({{"id", player.id}, {"label", player.label}, {"searches", player.searches}});
  }
  Json reports = Json::array();
  for (const auto& [id, run] : catalogue_.runs()) {
    if (std::error_code ignored; exists(run.report(), ignored)) reports.push_back(id);
  }
  return {{"games", games},
          {"game", game.name()},
          {"summary", game.info().summary},
          {"options", options_json(game)},
          {"rules", game.offers().rules},
          {"players", players},
          {"reports", reports}};
}

Json Api::position(const Json& request) {
  return board_view(read_state(request, &game_of(request)));
}

Json Api::analysis(const Json& request) {
  const State state = read_state(request, &game_of(request));
  const std::int64_t simulations =
      request.contains("sims")
          ? read_integer("sims", json_line(request["sims"]), 1, kMostSimulations)
          : kUsualSimulations;
  const std::string id = text_in(request, "player");
  const std::scoped_lock lock(search_mutex_);
  const std::vector<ListedPlayer> players = catalogue_.players(state.game());
  const auto player = std::ranges::find(players, id, &ListedPlayer::id);
  if (player == players.end()) {
    throw InputError(quote(id) + " is not among the players listed for " + state.game().name());
  }
  const Stopwatch clock;
  PlayerSpec spec = player->load();
  if (spec.search) {
    spec.search->simulations = simulations;
    spec.search->milliseconds =
        std::llround(1000 * std::max(0.1, kSecondsToAnswer - clock.seconds()));
  }
  Resources one_tree = resources_;
  one_tree.copies = 1;
  const Analyst analyst =
      analyst_factory(spec, state.game(), one_tree, random_.bits())(resources_.copies);
  return analysis_json(state, analyst(state));
}

std::optional<std::string> Api::report(const std::string& run) const {
  for (const auto& [id, paths] : catalogue_.runs()) {
    if (std::error_code ignored; id == run && exists(paths.report(), ignored)) {
      return read_file(paths.report(), kLargestReport);
    }
  }
  return std::nullopt;
}

}  // namespace orbital
