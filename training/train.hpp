#pragma once

#include "training/arena/resolve.hpp"
#include "training/config/config_file.hpp"
#include "training/loop/trainer.hpp"

namespace orbital {

struct TrainRequest : RunRequest {
  /// Names a YAML file, a shipped config or a game.
  std::string config{};
  std::vector<Override> overrides{};
  /// The run starts from this model's weights.
  std::optional<PlayerChoice> init{};
  /// Lets the run go on although its game's code has changed.
  bool accepts_new_rules = false;
  /// Receives each line of `metrics.jsonl`, once its generation is safe on disk.
  std::function<void(const Json& metrics)> on_generation = [](const Json&) {};
  /// If set, it learns in place of the built-in learner.
  std::shared_ptr<UserLearner> learner{};
};

/// Trains an agent by self-play, or resumes its run. Under MPI every rank calls it, and only the
/// first gets a result.
std::optional<TrainResult> train(const TrainRequest& request);

}  // namespace orbital
