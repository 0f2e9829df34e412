#pragma once

#include <functional>

#include "training/cluster/team.hpp"
#include "training/data/samples.hpp"
#include "training/players/resources.hpp"

namespace orbital {

/// A generation's self-play, in the order of its games, whichever thread or rank played them.
struct GenerationGames {
  Samples samples;
  std::int64_t simulations = 0;
  /// Counts, results and endings, as fields of the generation's metrics.
  Json metrics{};
};

/// Is told the share of the work that is done, from any thread.
using OnShareDone = std::function<void(double done)>;

GenerationGames play_generation(Team& team, const Task& task, const Compute& compute,
                                const OnShareDone& on_progress);
/// Another rank's part in `play_generation`.
Json answer_selfplay(const Task& task, RankShare share, const Compute& compute);

}  // namespace orbital
