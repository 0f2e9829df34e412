#pragma once

#include "training/loop/trainer.hpp"
#include "training/study/experiment_result.hpp"

namespace orbital {

struct ExperimentRequest : RunRequest {
  std::string file{};
  std::vector<GivenVariant> variants{};

  Path folder() const { return out ? Path(*out) : "experiments" / Path(file).stem(); }
};

/// Trains variants of a config on equal budgets, and compares them.
ExperimentResult run_experiment(const ExperimentRequest& request);

}  // namespace orbital
