#pragma once

#include "training/run_request.hpp"
#include "training/study/experiment.hpp"

namespace orbital {

struct ExperimentRequest : RunRequest {
  std::string file{};

  Path folder() const { return out ? Path(*out) : "experiments" / Path(file).stem(); }
};

struct ExperimentResult {
  Experiment experiment;
  Path folder;
  /// There is one result for each of the experiment's variants.
  std::vector<VariantResult> results;

  Json json() const;
};

/// Trains variants of a config on equal budgets, and compares them.
ExperimentResult run_experiment(const ExperimentRequest& request);

}  // namespace orbital
