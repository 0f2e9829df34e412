#include "core/registry.hpp"

#include <map>
#include <mutex>

#include "core/support/log.hpp"
#include "core/support/text.hpp"

namespace orbital {
namespace {

struct Entry {
  GameInfo info;
  GameMaker create;
  bool is_loaded = false;
  /// By their full names.
  std::map<std::string, const Game*> variants{};
};

struct Registry {
  Registry() {
    for (const GameType& type : built_in_games()) types.push_back({type.info, type.create});
  }

  std::mutex mutex;
  std::vector<Entry> types;
  std::vector<std::unique_ptr<Game>> games;
};

Registry& registry() {
  static Registry instance;
  return instance;
}

void add(Entry type) {
  const std::string& name = type.info.name;
  if (name.empty() ||
      name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-") != std::string::npos) {
    throw InputError("a game's name needs lower-case letters, digits, _ or -, not " + quote(name));
  }
  const std::scoped_lock lock(registry().mutex);
  for (Entry& known : registry().types) {
    if (known.info.name != name) continue;
    if (!known.is_loaded || !type.is_loaded)
      throw InputError("there is a game named " + name + " already");
    warn("the game " + name + " replaces an earlier one of that name");
    known = std::move(type);
    return;
  }
  registry().types.push_back(std::move(type));
}

}  // namespace

void register_game(GameType type) { add({std::move(type.info), type.create}); }

void add_loaded_game(GameInfo info, GameMaker create) {
  add({std::move(info), std::move(create), true});
}

std::vector<GameInfo> registered_games() {
  const std::scoped_lock lock(registry().mutex);
  std::vector<GameInfo> games;
  for (const Entry& type : registry().types) games.push_back(type.info);
  return games;
}

const Game& find_game(std::string_view name) {
  const std::size_t colon = name.find(':');
  const std::string base = lower_case(trim(name.substr(0, colon)));
  const std::scoped_lock lock(registry().mutex);
  std::vector<std::string> known;
  for (Entry& type : registry().types) {
    known.push_back(type.info.name);
    if (type.info.name != base) continue;
    const GameOptions options(type.info,
                              colon == std::string_view::npos ? "" : name.substr(colon + 1));
    const Game*& game = type.variants[options.full_name()];
    if (game == nullptr)
      game = registry().games.emplace_back(type.create(type.info, options)).get();
    return *game;
  }
  throw InputError("unknown game " + quote(base) + "; " + suggestion(base, known));
}

const Game& with_option(const Game& game, std::string_view key, std::string_view value) {
  std::vector<std::string> options{std::string(key).append("=").append(value)};
  for (const Option& option : game.info().options) {
    if (option.key != key) options.push_back(option.key + "=" + game.options().text(option.key));
  }
  return find_game(game.info().name + ":" + join(options, ","));
}

std::vector<std::string> variants_of(const GameInfo& info) {
  std::vector<std::string> names{info.name};
  for (const Option& option : info.options) {
    for (std::size_t i = 1; i < option.values.size(); ++i) {
      names.push_back(info.name + ":" + option.key + "=" + option.values[i]);
    }
  }
  return names;
}

}  // namespace orbital
