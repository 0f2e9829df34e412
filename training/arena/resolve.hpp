#pragma once

#include "nn/checkpoint.hpp"
#include "training/players/player_spec.hpp"

namespace orbital {

/// A request gives a player as a name with options, as a user types it, or as a finished spec.
using PlayerChoice = std::variant<std::string, PlayerSpec>;

/// Returns the game of the player's network, or null. Throws an InputError for a wrong name.
const Game* own_game(const PlayerChoice& player);
/// Checks every player's name, and returns the first of their own games, or null.
const Game* first_own_game(const std::vector<PlayerChoice>& players);

std::string name_of(const PlayerChoice& player);

/// Every job turns a name into a player here. The function lives in the arena because `best` is
/// found by playing matches. `game` may be null for any other player.
PlayerSpec resolve(const PlayerChoice& player, const Game* game, const Compute& compute);

/// Works like `resolve`, for a job that needs a model's weights.
PlayerSpec resolve_model(const PlayerChoice& player, const Game* game, const Compute& compute);

/// A model is listed by its checkpoint's header, and loaded only when it is used.
struct AvailableModel {
  /// A shipped model has no file.
  Path file;
  CheckpointLabel label;

  std::string name() const { return file.empty() ? "the shipped model" : file.string(); }
  PlayerSpec load(const Game& game) const;
};

std::optional<AvailableModel> shipped_model(const Game& game);

/// Lists the models that can play `game`, if only by moving to its board: the shipped one, and then
/// each run's best.
std::vector<AvailableModel> available_models(const Path& runs, const Game& game);

/// Resolves the player `best`, the strongest of the shipped model and each run's best under `runs`,
/// and tells the user which it took. Short matches decide, and their results are cached. Models
/// trained with the game's exact options are preferred, and then those of its board. If the matches
/// outlast `seconds`, it warns and takes the leader so far.
PlayerSpec find_best_model(const Path& runs, const Game& game, const Compute& compute,
                           std::optional<double> seconds = std::nullopt);

}  // namespace orbital
