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
using OnProgress = std::function<void(double done)>;

GenerationGames play_generation(Team& team, const Task& task, const Resources& resources,
                                const OnProgress& on_progress);
/// Another rank's part in `play_generation`.
Json answer_selfplay(const Task& task, RankShare share, const Resources& resources);

}  // namespace orbital
