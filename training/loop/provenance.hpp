#pragma once

#include <string>
#include <vector>

#include "training/config/config.hpp"
#include "training/loop/user_learner.hpp"
#include "training/players/resources.hpp"
#include "training/run/run_paths.hpp"

namespace orbital {

/// Adds an entry to the run's `provenance.json`, for a start that is about to train.
void record_start(const RunPaths& paths, const Config& config, const Compute& compute, int ranks,
                  std::vector<std::string> command, const UserLearner* learner);

}  // namespace orbital
