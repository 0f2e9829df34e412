#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "core/support/statistics.hpp"
#include "training/cluster/team.hpp"
#include "training/players/resources.hpp"
#include "training/run/run_folder.hpp"

namespace orbital {

struct Losses {
  Moments policy;
  Moments value;
  Moments margin;
  Moments cells;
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

}  // namespace orbital
