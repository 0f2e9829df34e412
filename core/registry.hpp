#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "core/game_rules.hpp"

namespace orbital {

/// Defined beside them, in games/.
std::vector<GameType> built_in_games();

using GameMaker = std::function<std::unique_ptr<Game>(const GameInfo&, const GameOptions&)>;

/// Adds a game that is loaded while the program runs. It replaces an earlier one of that kind and
/// name, so that a notebook can load a game again; what holds the earlier game goes on working.
void add_loaded_game(GameInfo info, GameMaker create);

/// Every game, in the order of registration.
std::vector<GameInfo> registered_games();

/// The game named `NAME` or `NAME:key=value,...`. It lives as long as the program, and equal
/// options give the same object.
const Game& find_game(std::string_view name);

/// The same game with one option changed.
const Game& with_option(const Game& game, std::string_view key, std::string_view value);

/// A game's names with default options, and with each listed value of one option at a time.
std::vector<std::string> variants_of(const GameInfo& info);

}  // namespace orbital
