#pragma once

#include "training/run/run_state.hpp"

namespace orbital {

/// The games of a run's newest checkpoint, which is the first player in each.
struct NewestGames {
  /// Nothing if there is no best yet.
  std::optional<Tally> against_best;
  int halfway_generation = 0;
  Tally against_halfway;
  std::vector<std::pair<std::string, Tally>> against_baselines{};
};

/// Adds the games to the run's state, and returns the fields of the generation's metrics. The
/// newest becomes the best if it scores half against the best, or more than half against the model
/// of `--init`. Nothing else has a say.
Json rate_newest(RunState& state, const NewestGames& games);

}  // namespace orbital
