#pragma once

#include "training/loop/trainer.hpp"

namespace orbital {

/// What every job that trains runs is given.
struct RunRequest {
  /// Each job has a folder of its own by default.
  std::optional<std::string> out{};
  /// Whether a file may name outside engines as baselines.
  bool allows_programs = false;
  /// What the user ran, for each run's `provenance.json`.
  std::vector<std::string> command{};
  Compute compute{};
  OnProgress on_progress = ignore_progress;

  /// `overridden` are the keys that the user gave. Baselines that are among them come from no file.
  TrainOptions options(const Path& folder, const std::set<std::string>& overridden = {}) const {
    return {.folder = folder,
            .compute = compute,
            .command = command,
            .allows_programs = allows_programs || overridden.contains("evaluation.baselines"),
            .on_progress = on_progress};
  }
};

}  // namespace orbital
