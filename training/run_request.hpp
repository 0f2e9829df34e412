#pragma once

#include "training/loop/trainer.hpp"

namespace orbital {

/// Every job that trains runs takes these options.
struct RunRequest {
  /// Each job has a folder of its own by default.
  std::optional<std::string> out{};
  /// Lets a file name outside engines as baselines.
  bool allows_programs = false;
  /// Each run's `provenance.json` records what the user ran.
  std::vector<std::string> command{};
  Compute compute{};
  OnProgress on_progress = ignore_progress;

  /// `overridden` are the keys that the user gave, so baselines among them may be outside engines.
  TrainOptions options(const Path& folder, const std::set<std::string>& overridden = {}) const {
    return {.folder = folder,
            .compute = compute,
            .command = command,
            .allows_programs = allows_programs || overridden.contains("evaluation.baselines"),
            .on_progress = on_progress};
  }
};

}  // namespace orbital
