#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/game_rules.hpp"

namespace orbital {

/// The folder games/ defines this function.
std::vector<GameType> built_in_games();

using GameMaker = std::function<std::unique_ptr<Game>(const GameInfo&, const GameOptions&)>;

inline constexpr std::size_t kLargestGameCode = std::size_t{1} << 31;

/// Identifies the code of a game that is not built in.
struct GameCode {
  /// Names a file or a Python class, for people to read.
  std::string source;
  /// Code that is a part of the running program has none, and the program's file is hashed instead.
  std::optional<std::uint64_t> checksum{};
};

/// Adds a game while the program runs. It replaces an earlier loaded game of the same name, so that
/// a notebook can load a game again. Whatever holds the earlier game goes on working.
void add_loaded_game(GameInfo info, GameMaker create, GameCode code);

/// Lists every game in the order of registration.
std::vector<GameInfo> registered_games();

/// Finds the game named `NAME` or `NAME:key=value,...`. It lives as long as the program, and equal
/// options give the same object.
const Game& find_game(std::string_view name);

/// Returns nothing for a built-in game.
std::optional<GameCode> code_of(const Game& game);

/// Changes when a game's code does, or what it does in a few random games. It is 0 for a built-in
/// game, and for no other.
std::uint64_t rules_checksum(const Game& game);

const Game& with_option(const Game& game, std::string_view key, std::string_view value);

/// Names a game with default options, and with each listed value of one option at a time.
std::vector<std::string> variants_of(const GameInfo& info);

}  // namespace orbital
