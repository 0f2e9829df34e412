#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/game_rules.hpp"

namespace orbital {

/// Defined beside them, in games/.
std::vector<GameType> built_in_games();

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
