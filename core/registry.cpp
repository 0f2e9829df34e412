#include "core/registry.hpp"

#include <map>
#include <mutex>

#include "core/support/text.hpp"

namespace orbital {
namespace {

struct Registry {
  std::mutex mutex;
  std::vector<GameType> types = built_in_games();
  std::map<std::string, std::unique_ptr<Game>> games;
};

Registry& registry() {
  static Registry instance;
  return instance;
}

}  // namespace

void register_game(GameType type) {
  const std::string& name = type.info.name;
  if (name.empty() ||
      name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-") != std::string::npos) {
    throw InputError("a game's name needs lower-case letters, digits, _ or -, not " + quote(name));
  }
  const std::scoped_lock lock(registry().mutex);
  for (const GameType& known : registry().types) {
    if (known.info.name == name) throw InputError("there is a game named " + name + " already");
  }
  registry().types.push_back(std::move(type));
}

std::vector<GameInfo> registered_games() {
  const std::scoped_lock lock(registry().mutex);
  std::vector<GameInfo> games;
  for (const GameType& type : registry().types) games.push_back(type.info);
  return games;
}

const Game& find_game(std::string_view name) {
  const std::size_t colon = name.find(':');
  const std::string base = lower_case(trim(name.substr(0, colon)));
  const std::scoped_lock lock(registry().mutex);
  std::vector<std::string> known;
  for (const GameType& type : registry().types) {
    known.push_back(type.info.name);
    if (type.info.name != base) continue;
    const GameOptions options(type.info,
                              colon == std::string_view::npos ? "" : name.substr(colon + 1));
    auto& games = registry().games;
    if (!games.contains(options.full_name()))
      games.emplace(options.full_name(), type.create(type.info, options));
    return *games.at(options.full_name());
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
