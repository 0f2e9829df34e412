#pragma once

#include "training/players.hpp"

namespace orbital {

/// The checkpoint that the player `best` stands for: the strongest of each run's best under `runs`.
/// Short matches settle it, and their verdicts are remembered in the cache folder. Models of these
/// very options are preferred to those that merely fit. It tells the user which it took.
Path find_best_model(const Path& runs, const Game& game, const Resources& resources);

}  // namespace orbital
