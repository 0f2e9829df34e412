#pragma once

#include <functional>

#include "training/cluster/team.hpp"
#include "training/data/samples.hpp"
#include "training/players/resources.hpp"

namespace orbital {

/// A generation's games keep their order, whichever thread or rank played them.
struct GenerationGames {
  Samples samples;
  std::int64_t simulations = 0;
  /// Holds counts, results and endings, as fields of the generation's metrics.
  Json metrics{};
};

/// Receives the fraction of the work that is done, from any thread.
using OnFractionDone = std::function<void(double done)>;

GenerationGames play_generation(Team& team, const Task& task, const Compute& compute,
                                const OnFractionDone& on_progress);
/// Does a follower's part of `play_generation`.
Json answer_selfplay(const Task& task, RankShare share, const Compute& compute);

}  // namespace orbital
