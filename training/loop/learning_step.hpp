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

/// The learning of all ranks. Each keeps the replay window, finds the gradient of its rows of a
/// batch, and updates its layers.
class SharedLearning {
 public:
  /// The rate of a step, or nothing to stop before it.
  using Schedule = std::function<std::optional<double>(std::int64_t step)>;

  SharedLearning(Team& team, Compute compute) : team_(team), compute_(std::move(compute)) {}

  /// Changes the weights and the optimiser of `run`, whose window has gained one generation since
  /// the last call.
  Losses lead(Task task, Snapshot& run, const Schedule& schedule);
  /// Another rank's part in that.
  void follow(const Task& task);

 private:
  Losses take_steps(const Task& task, Snapshot& run, const Schedule& schedule);

  Team& team_;
  Compute compute_;
  bool has_sent_window_ = false;
  /// Another rank's copy of the run.
  std::optional<Snapshot> copy_;
};

}  // namespace orbital
