#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "core/support/json.hpp"
#include "core/support/progress.hpp"
#include "training/cluster/team.hpp"
#include "training/config/config.hpp"
#include "training/players/resources.hpp"

namespace orbital {

/// How to run a config here. None of it changes what the run is, so it may differ on resuming.
struct TrainOptions {
  Path folder;

  Compute compute{};
  /// The weights to start from, of the config's game, and of a network that can grow to its own.
  std::shared_ptr<const Model> init{};
  /// The ranks that share the work. This process must lead them.
  std::shared_ptr<Team> team = std::make_shared<Team>();
  /// What the user typed, for `provenance.json`.
  std::vector<std::string> command{};
  /// Whether the config's baselines may be outside engines. Only the user can say so, never a file.
  bool allows_programs = false;
  /// Whether the run goes on although its game's code has changed.
  bool accepts_new_rules = false;

  OnProgress on_progress = ignore_progress;

  /// Is given each line of `metrics.jsonl`, once its generation is safe on disk.
  std::function<void(const Json& metrics)> on_generation = [](const Json&) {};
};

struct TrainResult {
  Path folder;
  int generations = 0;
  /// The generations that the run had before this call.
  int resumed_from = 0;
  int best_generation = 0;
  double seconds = 0;

  Json json() const;
};

/// Throws an InputError if the config names a player that it cannot use.
void expect_known_players(const Config& config);

/// Trains until the budget is spent, resuming if the folder holds this run.
TrainResult train(const Config& asked, const TrainOptions& options);

/// For every rank but the leader: does its share of the games and the learning until the run ends.
void help_train(Team& team, const Compute& compute);

}  // namespace orbital
