#pragma once

#include "training/match/players.hpp"

namespace orbital {

/// The model that is built into the program for a game's default options, if there is one.
std::optional<Model> shipped_model(const std::string& game_name);

/// What the player `best` stands for: the strongest of the shipped model and each run's best under
/// `runs`. Short matches settle it, and their verdicts are remembered in the cache folder. Models
/// of these very options are preferred to those that merely fit. It tells the user which it took.
PlayerSpec find_best_model(const Path& runs, const Game& game, const Resources& resources);

}  // namespace orbital
