#pragma once

#include "nn/checkpoint.hpp"
#include "training/players/player_spec.hpp"

namespace orbital {

/// A model that is known by its header, and loaded only when it is used.
struct AvailableModel {
  /// Empty for a shipped model.
  Path file;
  CheckpointLabel label;

  std::string name() const { return file.empty() ? "the shipped model" : file.string(); }
  PlayerSpec load() const;
};

/// The models that can play `game`: the shipped one, and then each run's best.
std::vector<AvailableModel> available_models(const Path& runs, const Game& game);

/// What the player `best` stands for: the strongest of the shipped model and each run's best under
/// `runs`. Short matches settle it, and their verdicts are remembered in the cache folder. Models
/// of these very options are preferred to those that merely fit. It tells the user which it took.
/// With `seconds`, it warns if the matches did not end in that time, and takes the leader so far.
PlayerSpec find_best_model(const Path& runs, const Game& game, const Compute& compute,
                           std::optional<double> seconds = std::nullopt);

}  // namespace orbital
