#pragma once

#include "core/records/position_request.hpp"
#include "core/support/progress.hpp"
#include "training/arena/resolve.hpp"
#include "training/arena/summary.hpp"
#include "training/config/config_file.hpp"
#include "training/selfplay/sampled_games.hpp"

namespace orbital {

struct SelfPlayRequest {
  PlayerChoice player{};
  PositionRequest position{};
  std::int64_t games = 100;
  std::optional<std::string> out{};
  bool with_targets = false;
  Compute compute{};
  OnProgress on_progress = ignore_progress;
};

struct SelfPlayResult {
  const Game* game = nullptr;
  PlaySummary summary{};
  std::int64_t simulations = 0;
  double seconds = 0;

  double simulations_per_second() const { return static_cast<double>(simulations) / seconds; }
  Json json() const;
};

/// Plays a player against itself, sums up the games, and records them if asked.
SelfPlayResult play_itself(const SelfPlayRequest& request);

/// Plays as `play_itself` does, and returns samples. `overrides` may give any key of a run's
/// self-play, and `learner.lambda`. Without them, 100 games have no random steps.
SampledGames sample_games(const PlayerChoice& player, const Game& game,
                          const std::vector<Override>& overrides, const Compute& compute);

}  // namespace orbital
