#include "tools/web/api.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "core/checks/conformance.hpp"
#include "core/notation.hpp"
#include "core/position_line.hpp"
#include "core/registry.hpp"
#include "core/support/input_error.hpp"
#include "core/support/stopwatch.hpp"
#include "core/support/text.hpp"
#include "core/views/board_view.hpp"
#include "nn/checkpoint.hpp"
#include "tools/web/game_files.hpp"
#include "training/arena/go_ending.hpp"
#include "training/players/analysts.hpp"

namespace orbital {
namespace {

constexpr std::int64_t kDefaultSimulations = 1000;
constexpr std::int64_t kMostSimulations = 200'000;
/// Names are limited because a game with its options is never freed.
constexpr std::size_t kMostGameNames = 1000;
constexpr std::size_t kLongestGameName = 200;
constexpr std::size_t kLargestReport = 16 * kMegabyte;

std::string text_in(const Json& request, const std::string& key) {
  std::optional<std::string> text = text_field(request, key);
  if (!text) throw InputError("the request needs " + quote(key) + " as text");
  return std::move(*text);
}

std::optional<std::int64_t> integer_in(const Json& request, const std::string& key,
                                       IntegerRange range) {
  const Json* given = find_field(request, key);
  if (given == nullptr) return std::nullopt;
  return read_integer(key, json_line(*given), range.low, range.high);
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

Json player_json(const ListedPlayer& player) {
  return {
      {"id", player.id},
      {"label", player.label},
      {"searches", player.searches},
      {"gives_values", player.gives_values()},
      {"checkpoints", player.run ? player.run->checkpoints().generations() : std::vector<int>()}};
}

Json picture_json(const Game& game) {
  State state(find_game(game.info().name));
  const GameOffers offers = state.game().offers();
  play_steps(state, split_words(offers.picture_steps));
  return {{"view", board_view(state)}, {"caption", offers.picture_caption}};
}

/// Reads a request's position. Its other keys are hidden, so that `read_state` does not warn.
State requested_state(const Json& request, const Game& game) {
  Json line = request;
  for (const char* key :
       {"player", "checkpoint", "sims", "ms", "lines", "only", "client", "format",
        "as_far_as_legal", "plays", "dead", "toggle", "record", "branches", "resigned"})
    line.erase(key);
  return read_state(line, &game);
}

std::string url_text(const std::string& text) {
  std::string escaped;
  for (const unsigned char byte : text) escaped += fmt::format("%{:02X}", byte);
  return escaped;
}

std::string board_link(const std::string& id, const RunPaths& run) {
  try {
    return fmt::format("./#game={}&amp;player={}",
                       url_text(peek_checkpoint(run.best()).game->name()), url_text("run " + id));
  } catch (const InputError&) {
    return "./";
  }
}

}  // namespace

Api::Api(Catalogue catalogue, Compute compute)
    : catalogue_(std::move(catalogue)), compute_(std::move(compute)), random_(compute_.seed()) {}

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
  Call call;
  const Call::Scope scope(&call);
  const std::vector<GameInfo> all = registered_games();
  const Game& game = request.contains("game") ? game_of(request) : find_game(all.front().name);
  Json games = Json::array();
  for (const GameInfo& info : all) games.push_back(info.name);
  Json players = Json::array();
  for (const ListedPlayer& player : catalogue_.players(game)) {
    players.push_back(player_json(player));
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
          {"reports", reports},
          {"first", name_of(first_mover(game))},
          {"has_sgf", game.offers().sgf_number != 0},
          {"has_chance", game.has_chance()},
          {"has_dead_stones", is_go(game)},
          {"has_ownership", game.offers().has_ownership},
          {"picture", picture_json(game)},
          {"warnings", call.warnings()}};
}

Json Api::position(const Json& request) {
  const Game& game = game_of(request);
  const Json* moves = find_field(request, "moves");
  const Json* is_lenient = find_field(request, "as_far_as_legal");
  if (is_lenient == nullptr || !read_bool("as_far_as_legal", json_line(*is_lenient)) ||
      moves == nullptr)
    return board_view(requested_state(request, game));
  Json start = request;
  start["moves"] = Json::array();
  State state = requested_state(start, game);
  Json fault;
  try {
    play_steps(state, step_names(*moves));
  } catch (const InputError& error) {
    fault = split(error.what(), '\n')[0];
  }
  Json view = board_view(state);
  view["fault"] = fault;
  return view;
}

PlayerSpec Api::player_of(const Json& request, const Game& game) const {
  const std::string id = text_in(request, "player");
  const std::vector<ListedPlayer> players = catalogue_.players(game);
  const auto player = std::ranges::find(players, id, &ListedPlayer::id);
  if (player == players.end())
    throw InputError(quote(id) + " is not among the players listed for " + game.name());
  const Json* checkpoint = find_field(request, "checkpoint");
  if (checkpoint == nullptr) return player->load();
  if (!player->run) throw InputError(quote(id) + " is no run, and has no checkpoints");
  const Path file = player->run->checkpoints()[static_cast<int>(
      read_integer("checkpoint", json_line(*checkpoint), 0, INT32_MAX))];
  try {
    return on_board_of(game, model_player({load_model(file), file}, {}, file.string()));
  } catch (const InputError&) {
    // A run that trains on deletes its older checkpoints, at any moment.
    if (exists(file)) throw;
    warn(fmt::format("{} no longer has generation {}, so its best checkpoint takes over",
                     player->label, json_line(*checkpoint)));
    return player->load();
  }
}

Json Api::think(const Json& request, bool reviews) {
  const State state = requested_state(request, game_of(request));
  const int positions = reviews ? state.steps() + 1 : 1;
  const std::optional<std::int64_t> milliseconds =
      integer_in(request, "ms", {1, static_cast<std::int64_t>(1000 * kSecondsToAnswer)});
  const std::int64_t simulations =
      integer_in(request, "sims", {1, kMostSimulations})
          .value_or(milliseconds ? Search::kMostSimulations : kDefaultSimulations);
  AnalysisOptions options{
      .lines = static_cast<int>(integer_in(request, "lines", AnalysisOptions::kLines).value_or(1))};
  if (const Json* only = find_field(request, "only"); only != nullptr && !reviews)
    options.only = step_names(*only);
  const auto call = std::make_shared<Call>();
  if (const auto client = text_field(request, "client")) {
    const std::scoped_lock lock(clients_mutex_);
    if (const auto earlier = std::exchange(calls_by_client_[*client], call).lock())
      earlier->cancel();
    std::erase_if(calls_by_client_, [](const auto& entry) { return entry.second.expired(); });
  }
  const Call::Scope scope(call.get());
  const std::scoped_lock lock(search_mutex_);
  throw_if_cancelled();

  const Stopwatch clock;
  PlayerSpec spec = player_of(request, state.game());
  expect_playable(state.game());
  if (spec.is<TreeSearch>()) {
    const std::int64_t most =
        1 + std::llround(1000 * std::max(0.1, kSecondsToAnswer - clock.seconds()) / positions);
    set_limits(spec, simulations, std::min(most, milliseconds.value_or(most)));
  }
  if (positions > 1 && !spec.gives_values())
    throw InputError("a review needs a player that gives values");
  const Analyst analyst = analyst_factory(spec, state.game(), compute_.resources(1), random_.bits(),
                                          options)(compute_.threads);
  Json json = reviews ? review_json(state, orbital::review(analyst, state))
                      : analysis_json(state, analyst(state));
  if (!reviews) json["reply"] = json["best"];
  if (!reviews && follows_pass(state) && options.only.empty() &&
      find_field(request, "plays") != nullptr) {
    const auto choose = [&](const State& position) {
      return analyst(position).steps.front().action;
    };
    json["reply"] = state.step_name(GoEnding(state.game(), spec).reply_to_pass(state, choose));
  }
  json["model"] = spec.model() ? Json(spec.name) : Json();

  json["warnings"] = call->warnings();
  return json;
}

Json Api::count(const Json& request) {
  const State state = requested_state(request, game_of(request));
  const Json* given = find_field(request, "dead");
  Cells dead =
      stones_named(state, given != nullptr ? step_names(*given) : std::vector<std::string>());
  if (given == nullptr) dead = GoEnding(state.game(), rollout_player()).dead_stones(state);
  if (const auto name = text_field(request, "toggle"))
    toggle_chain(state, cell_named(state.game(), *name), dead);
  const State counted = without_stones(state, dead);
  const Json view = board_view(counted);
  return {{"dead", names_of(state.game(), dead)},
          {"owners", area_owners(counted)},
          {"result", view["result"]},
          {"standing", view["standing"]},
          {"task", view["task"]}};
}

Json Api::open(const Json& request) {
  Call call;
  const Call::Scope scope(&call);
  const InputEncoding encoding(character_set_);
  Json opened = open_game(request, game_of(request));
  opened["warnings"] = call.warnings();
  return opened;
}

Json Api::save(const Json& request) {
  return save_game(request, requested_state(request, game_of(request)));
}

std::optional<std::string> Api::report(const std::string& run) const {
  const std::map<std::string, RunPaths> runs = catalogue_.runs();
  if (std::error_code ignored; !runs.contains(run) || !exists(runs.at(run).report(), ignored))
    return std::nullopt;
  return replace_all(read_file(runs.at(run).report(), kLargestReport), "</header>",
                     "<p><a href=\"" + board_link(run, runs.at(run)) +
                         "\">Play this run on the board</a></p></header>");
}

}  // namespace orbital
