#pragma once

#include "training/players/player_spec.hpp"

namespace orbital {

/// A request gives a player as a name with options, as a user types it, or as a finished spec.
using PlayerChoice = std::variant<std::string, PlayerSpec>;

/// Returns the game of the player's network, or null. Throws an InputError for a wrong name.
const Game* own_game(const PlayerChoice& player);

/// Every job turns a name into a player here. The function lives in the arena because `best` is
/// found by playing matches. `game` may be null for any other player.
PlayerSpec resolve(const PlayerChoice& player, const Game* game, const Compute& compute);

/// Works like `resolve`, for a job that needs a model's weights.
PlayerSpec resolve_model(const PlayerChoice& player, const Game* game, const Compute& compute);

}  // namespace orbital
