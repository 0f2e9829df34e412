#pragma once

#include <functional>

#include "core/json.hpp"
#include "training/players.hpp"
#include "training/run_folder.hpp"

namespace orbital {

struct Evaluation {
  /// Rating, scores and error rate, as fields of the generation's metrics.
  Json metrics;
  std::int64_t simulations = 0;
};

struct EvaluationPlan {
  const Config& config;
  const RunPaths& paths;
  Resources resources;
  std::uint64_t seed;
  std::function<bool()> should_stop;
};

/// Plays the newest checkpoint against the best so far and the baselines, and adds the games to the
/// run's state. It becomes the best if it scores half against the best; nothing else has a say.
Evaluation evaluate_newest(Snapshot& run, const EvaluationPlan& plan);

/// A model with the back end that the config chooses.
PlayerSpec configured_player(const Config& config, Model model, std::string name,
                             std::int64_t simulations);

}  // namespace orbital
