#pragma once

#include "nn/checkpoint.hpp"
#include "training/players/player_spec.hpp"

namespace orbital {

/// A model is listed by its checkpoint's header, and loaded only when it is used.
struct AvailableModel {
  /// A shipped model has no file.
  Path file;
  CheckpointLabel label;

  std::string name() const { return file.empty() ? "the shipped model" : file.string(); }
  PlayerSpec load() const;
};

/// Lists the models that can play `game`: the shipped one, and then each run's best.
std::vector<AvailableModel> available_models(const Path& runs, const Game& game);

/// Resolves the player `best`, the strongest of the shipped model and each run's best under `runs`,
/// and tells the user which it took. Short matches decide, and their results are cached. Models
/// trained with the game's exact options are preferred to those that merely fit. If the matches
/// outlast `seconds`, it warns and takes the leader so far.
PlayerSpec find_best_model(const Path& runs, const Game& game, const Compute& compute,
                           std::optional<double> seconds = std::nullopt);

}  // namespace orbital
