#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "training/arena/summary.hpp"
#include "training/loop/trainer.hpp"

namespace orbital {

struct BalancePlan {
  /// For each stage.
  std::int64_t games = 400;
  /// For the exact value of the start.
  double solver_seconds = 5;
};

/// How one player plays a game against itself.
struct BalanceStage {
  /// The checkpoint, and the minutes of training behind it. 0 for random play.
  int generation = 0;
  double minutes = 0;
  int simulations = 0;
  PlaySummary play{};
};

struct Balance {
  const Game* game = nullptr;
  /// Ever stronger: random play, checkpoints of the run, and its last with more search.
  std::vector<BalanceStage> stages{};
  /// For the first player, if the solver settles it.
  std::optional<int> exact_value{};
};

/// The game's own config, with no more rating than it takes to keep checkpoints along the run.
Config balance_config(const Game& game);

/// Trains in `options.folder` what is not finished yet, and lets each stage play itself.
Balance study_balance(const Config& config, const TrainOptions& options, const BalancePlan& plan);

}  // namespace orbital
