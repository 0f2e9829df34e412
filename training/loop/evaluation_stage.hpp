#pragma once

#include "training/data/tally.hpp"
#include "training/loop/evaluation_set.hpp"
#include "training/loop/selfplay_stage.hpp"

namespace orbital {

struct RatingGames {
  /// The newest model has a tally against each earlier model of the task, and then each baseline.
  std::vector<Tally> tallies;
  std::int64_t simulations = 0;
};

/// `games` has a number for each of the task's earlier models. A time limit cuts all short alike.
RatingGames play_rating_games(Team& team, Task task, const std::vector<std::int64_t>& games,
                              const EvaluationSet& evaluation_set, const Compute& compute,
                              const OnFractionDone& on_progress);

/// Does a follower's part of `play_rating_games`.
Json answer_rating(const Task& task, RankShare share, const Compute& compute);

/// Returns the player that a checkpoint is rated as.
PlayerSpec rated_player(const Config& config, std::shared_ptr<const Model> model);

}  // namespace orbital
