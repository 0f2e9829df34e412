#pragma once

#include "training/generation_games.hpp"
#include "training/run/run_folder.hpp"

namespace orbital {

struct Evaluation {
  /// Rating, scores and error rate, as fields of the generation's metrics.
  Json metrics;
  std::int64_t simulations = 0;
};

/// Plays the newest checkpoint against the best so far and the baselines, and adds the games to the
/// run's state. It becomes the best if it scores half against the best; nothing else has a say.
Evaluation evaluate_newest(RunState& state, Team& team, const Task& task,
                           const Resources& resources, const OnProgress& on_progress);
/// Another rank's part in `evaluate_newest`.
Json answer_rating(const Task& task, Share share, const Resources& resources);

}  // namespace orbital
