#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "core/support/statistics.hpp"
#include "training/cluster/team.hpp"
#include "training/data/samples.hpp"
#include "training/data/tally.hpp"
#include "training/loop/evaluation_set.hpp"
#include "training/loop/user_learner.hpp"
#include "training/players/resources.hpp"
#include "training/run/run_folder.hpp"
#include "training/run/run_state.hpp"
#include "training/selfplay/sampled_games.hpp"

namespace orbital {

/// A generation's games keep their order, whichever thread or rank played them.
struct GenerationGames {
  Samples samples;
  std::int64_t simulations = 0;
  /// Holds counts, results and endings, as fields of the generation's metrics.
  Json metrics{};
};

GenerationGames play_generation(Team& team, const Task& task, const Compute& compute,
                                const OnFractionDone& on_progress);
/// Does a follower's part of `play_generation`.
Json answer_selfplay(const Task& task, RankShare share, const Compute& compute);

struct Losses {
  Moments policy;
  Moments value;
  Moments margin;
  Moments cells;
  /// Only a user's loss has named parts.
  std::map<std::string, Moments> named;
  double last_rate = 0;

  void add(const LearnerStep& step, double rate);
};

/// All ranks learn together. Each keeps the replay window, finds the gradient of its rows of a
/// batch, and updates its layers.
class SharedLearning {
 public:
  /// Returns an update's learning rate, or nothing to stop before the update.
  using Schedule = std::function<std::optional<double>(std::int64_t step)>;

  SharedLearning(Team& team, Compute compute) : team_(team), compute_(std::move(compute)) {}

  /// Changes the weights and the optimiser of `run`, whose window has gained one generation since
  /// the last call.
  Losses lead(Task task, Snapshot& run, const Schedule& schedule);
  /// Does a follower's part of `lead`.
  void follow(const Task& task);

 private:
  Losses take_steps(const Task& task, Snapshot& run, const Schedule& schedule);

  Team& team_;
  Compute compute_;
  bool has_sent_window_ = false;
  /// A follower keeps its own copy of the run.
  std::optional<Snapshot> copy_;
};

/// Works like `SharedLearning::lead`, but the leader learns alone.
Losses learn_with(UserLearner& learner, const Task& task, Snapshot& run,
                  const SharedLearning::Schedule& schedule);

struct EvaluationGames {
  /// The newest model has a tally against each earlier model of the task, and then each baseline.
  std::vector<Tally> tallies;
  std::int64_t simulations = 0;
};

/// `games` has a number for each of the task's earlier models. A time limit cuts all short alike.
EvaluationGames play_evaluation(Team& team, Task task, const std::vector<std::int64_t>& games,
                                const EvaluationSet& evaluation_set, const Compute& compute,
                                const OnFractionDone& on_progress);

/// These do a follower's parts of `play_evaluation`.
Json answer_openings(const Task& task, RankShare share, const Compute& compute);
Json answer_evaluation(const Task& task, RankShare share, const Compute& compute);

/// Returns the player that a checkpoint is rated as.
PlayerSpec rated_player(const Config& config, std::shared_ptr<const Model> model);

/// A run's newest checkpoint is the first player in each of these tallies.
struct NewestGames {
  /// There is no tally until the run has a best checkpoint.
  std::optional<Tally> against_best;
  int halfway_generation = 0;
  Tally against_halfway;
  std::vector<std::pair<std::string, Tally>> against_baselines{};
  bool has_chance = false;
};

/// Adds the games to the run's state, and returns fields for the metrics. The newest becomes the
/// best only if it scores half against the best, or more than half against the model of `--init`.
/// With chance, it is enough not to be clearly worse than the run's own best.
Json rate_newest(RunState& state, const NewestGames& games);

}  // namespace orbital
