#pragma once

#include "training/match/players.hpp"

namespace orbital {

/// The models that can play `game`: the shipped one, which has no file, and then each run's best.
std::vector<PlayerSpec> available_models(const Path& runs, const Game& game);

/// What the player `best` stands for: the strongest of the shipped model and each run's best under
/// `runs`. Short matches settle it, and their verdicts are remembered in the cache folder. Models
/// of these very options are preferred to those that merely fit. It tells the user which it took.
PlayerSpec find_best_model(const Path& runs, const Game& game, const Resources& resources);

}  // namespace orbital
