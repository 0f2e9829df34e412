#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "core/support/json.hpp"
#include "core/support/progress.hpp"
#include "training/cluster/team.hpp"
#include "training/config/config.hpp"
#include "training/loop/user_learner.hpp"
#include "training/players/resources.hpp"

namespace orbital {

/// Every job that trains takes these. None changes what a run is, so they may differ on resuming.
struct RunOptions {
  Compute compute{};
  /// Only the user, never a file, can allow a config's baselines to be outside engines.
  bool allows_programs = false;
  /// `provenance.json` records what the user typed.
  std::vector<std::string> command{};
  OnProgress on_progress = ignore_progress;
};

struct RunRequest : RunOptions {
  /// Each job has a folder of its own by default.
  std::optional<std::string> out{};
};

struct TrainOptions : RunOptions {
  Path folder;
  /// The starting weights must be for the config's game, in a network that can grow to its size.
  std::shared_ptr<const Model> init{};
  /// This process must be the team's leader.
  std::shared_ptr<Team> team = std::make_shared<Team>();
  /// Lets the run go on although its game's code has changed.
  bool accepts_new_rules = false;
  /// Receives each line of `metrics.jsonl`, once its generation is safe on disk.
  std::function<void(const Json& metrics)> on_generation = [](const Json&) {};
  /// If set, it learns in place of the built-in learner.
  std::shared_ptr<UserLearner> learner{};
  /// Lets a user's learner go on with another loss than the run had so far.
  bool allows_new_loss = false;
};

struct TrainResult {
  Path folder;
  int generations = 0;
  /// The run had this many generations before the call.
  int resumed_from = 0;
  int best_generation = 0;
  double seconds = 0;

  Json json() const;
};

/// Throws an InputError if the config names a player that it cannot use.
void expect_known_players(const Config& config);

/// Trains until the budget is spent, resuming if the folder holds this run.
TrainResult train(const Config& asked, const TrainOptions& options);

/// Every rank but the leader calls this, and shares the games and the learning until the run ends.
void help_train(Team& team, const Compute& compute);

}  // namespace orbital
