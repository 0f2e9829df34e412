#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "training/arena/summary.hpp"
#include "training/loop/trainer.hpp"

namespace orbital {

struct BalancePlan {
  /// Each stage plays this many games.
  std::int64_t games = 400;
  /// The solver gets this long to find the exact value of the start.
  double solver_seconds = 5;
};

/// A stage is one player's games against itself.
struct BalanceStage {
  /// The checkpoint's generation and minutes of training are both 0 for random play.
  int generation = 0;
  double minutes = 0;
  int simulations = 0;
  PlaySummary play{};
};

struct Balance {
  const Game* game = nullptr;
  /// The stages grow stronger: random play, checkpoints of the run, and its last with more search.
  std::vector<BalanceStage> stages{};
  /// The value is the first player's, if the solver proves it.
  std::optional<int> exact_value{};
};

/// Returns the game's own config, with only enough rating to keep checkpoints along the run.
Config balance_config(const Game& game);

/// Trains in `options.folder` what is not finished yet, and lets each stage play itself.
Balance study_balance(const Config& config, const TrainOptions& options, const BalancePlan& plan);

}  // namespace orbital
