#include "core/registry.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <mutex>

#include "core/playout.hpp"
#include "core/support/files.hpp"
#include "core/support/log.hpp"
#include "core/support/machine.hpp"
#include "core/support/random.hpp"
#include "core/support/text.hpp"

namespace orbital {
namespace {

constexpr int kChecksumGames = 4;
/// Faulty rules may never end a game.
constexpr int kChecksumSteps = 500;

struct Entry {
  GameInfo info;
  GameMaker create;
  std::optional<GameCode> code{};
  bool is_loaded = false;
  /// The keys are full names, with options.
  std::map<std::string, const Game*> variants{};
};

struct Registry {
  Registry() {
    for (const GameType& type : built_in_games()) types.push_back({type.info, type.create});
  }

  std::mutex mutex;
  std::vector<Entry> types;
  std::vector<std::unique_ptr<Game>> games;
  /// A game keeps its code when a later one takes its name.
  std::map<const Game*, GameCode> codes;
  std::map<const Game*, std::uint64_t> rules_checksums;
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

/// Random games enter the checksum, as rules can also depend on a file or library that they read.
std::uint64_t with_random_games(std::uint64_t sum, const Game& game) {
  Random random(0);
  for (int i = 0; i < kChecksumGames; ++i) {
    State state(game);
    while (!state.finished() && state.steps() < kChecksumSteps) {
      const ActionList legal = state.legal_actions();
      for (const Action action : legal) sum = derive_seed(sum, action);
      const Action step = random_step(state, legal, random);
      if (state.is_chance()) sum = derive_seed(sum, std::llround(1e9 * state.probability(step)));
      state.play(step);
      sum = checksum(state.text(), sum);
    }
    if (state.finished()) sum = derive_seed(sum, state.result()->value_for(Side::White));
  }
  return sum;
}

}  // namespace

void register_game(GameType type) {
  std::error_code unknown;
  add({std::move(type.info), type.create,
       GameCode{std::filesystem::read_symlink(kRunningProgram, unknown).string()}});
}

void add_loaded_game(GameInfo info, GameMaker create, GameCode code) {
  add({std::move(info), std::move(create), std::move(code), true});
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
    if (game == nullptr) {
      game = registry().games.emplace_back(type.create(type.info, options)).get();
      if (type.code) registry().codes.emplace(game, *type.code);
      if (!type.code) registry().games.back()->trust();
    }
    return *game;
  }
  throw InputError("unknown game " + quote(base) + "; " + suggestion(base, known) +
                   " (a game of your own needs --plugin FILE)");
}

std::optional<GameCode> code_of(const Game& game) {
  const std::scoped_lock lock(registry().mutex);
  const auto found = registry().codes.find(&game);
  return found == registry().codes.end() ? std::nullopt : std::optional(found->second);
}

std::uint64_t rules_checksum(const Game& game) {
  const std::optional<GameCode> code = code_of(game);
  if (!code) return 0;
  std::unique_lock lock(registry().mutex);
  std::map<const Game*, std::uint64_t>& known = registry().rules_checksums;
  if (known.contains(&game)) return known.at(&game);
  // A Python game waits for the GIL, whose holder may be waiting for this lock.
  lock.unlock();
  const std::uint64_t sum = with_random_games(
      code->checksum ? *code->checksum : checksum(read_file(kRunningProgram, kLargestGameCode)),
      game);
  lock.lock();
  return known[&game] = std::max<std::uint64_t>(sum, 1);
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
