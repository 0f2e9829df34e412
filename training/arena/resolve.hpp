#pragma once

#include "training/players/player_spec.hpp"

namespace orbital {

/// A player in a request: a name with its options, as a user types it, or one that is made already.
using PlayerChoice = std::variant<std::string, PlayerSpec>;

/// The game that the player's network knows, or null. Throws an InputError for a wrong name.
const Game* own_game(const PlayerChoice& player);

/// The one way from a name to a player. It lies beside the matches because `best` plays some.
/// `game` may be null for any other player.
PlayerSpec resolve(const PlayerChoice& player, const Game* game, const Compute& compute);

/// The same for a job that needs weights.
PlayerSpec resolve_model(const PlayerChoice& player, const Game* game, const Compute& compute);

}  // namespace orbital
