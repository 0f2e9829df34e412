#pragma once

#include "training/config/config_file.hpp"
#include "training/loop/trainer.hpp"
#include "training/study/balance_report.hpp"

namespace orbital {

struct BalanceRequest : RunRequest {
  /// Each name may have options.
  std::vector<std::string> games{};
  /// The overrides apply to every game's run.
  std::vector<Override> overrides{};
  /// Each stage plays this many games.
  std::int64_t games_each = 400;
  /// The solver gets this long to find the exact value of the start.
  double solver_seconds = 5;

  Path folder() const { return out.value_or("balance"); }
};

struct BalanceResult {
  Path report;
  std::vector<Balance> variants{};

  Json json() const;
};

/// Trains an agent for each game, and measures how even, drawish and long the game is.
BalanceResult measure_balance(const BalanceRequest& request);

}  // namespace orbital
