#pragma once

#include "training/run/run_state.hpp"

namespace orbital {

/// A run's newest checkpoint is the first player in each of these tallies.
struct NewestGames {
  /// There is no tally until the run has a best checkpoint.
  std::optional<Tally> against_best;
  int halfway_generation = 0;
  Tally against_halfway;
  std::vector<std::pair<std::string, Tally>> against_baselines{};
};

/// Adds the games to the run's state, and returns fields for the metrics. The newest becomes the
/// best only if it scores half against the best, or more than half against the model of `--init`.
Json rate_newest(RunState& state, const NewestGames& games);

}  // namespace orbital
