#pragma once

#include "core/support/json.hpp"
#include "core/support/progress.hpp"
#include "training/arena/resolve.hpp"
#include "training/config/config_file.hpp"
#include "training/study/imitation.hpp"

namespace orbital {

struct LearnRequest {
  /// Each path is a file of games, or a folder of such files.
  std::vector<Path> files{};
  std::vector<Override> overrides{};
  /// The default is the game of the first record.
  std::optional<std::string> game_name{};
  /// The model is written to this folder.
  std::optional<std::string> out{};
  std::optional<PlayerChoice> init{};
  Compute compute{};
  OnProgress on_progress = ignore_progress;
  /// If set, it learns in place of the built-in learner.
  std::shared_ptr<UserLearner> learner{};
};

struct LearnResult {
  std::string folder;
  std::string game{};
  std::int64_t games = 0;
  std::size_t skipped = 0;
  /// Gives the places and causes of the first games that were skipped.
  std::vector<std::string> faults{};
  std::size_t positions = 0;
  std::int64_t held_out_games = 0;
  std::optional<HeldOutFit> held_out{};
  double passes = 0;
  double seconds = 0;
  /// Covers the learning alone, without reading the games or testing on them.
  double cpu_seconds = 0;

  Json json() const;
};

/// Trains a model on recorded games.
LearnResult learn(const LearnRequest& request);

}  // namespace orbital
