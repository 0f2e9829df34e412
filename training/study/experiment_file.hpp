#pragma once

#include <optional>
#include <string>
#include <vector>

#include "training/arena/openings.hpp"
#include "training/arena/suite.hpp"
#include "training/config/config.hpp"

namespace orbital {

struct Variant {
  /// The variant's folder has the same name.
  std::string name;
  Config config;
};

/// An experiment trains each variant of one config with every seed, on the same budget.
struct Experiment {
  std::vector<Variant> variants;
  std::vector<std::int64_t> seeds{1, 2, 3};
  /// The trained models search with these player options.
  std::string player = "sims=100";
  /// Each pair of variants plays this many games for each seed.
  std::int64_t games = 200;
  OpeningSource openings;
  std::optional<Suite> suite;
};

/// Reads the format of docs/experiments.md, and refuses every fault before any training.
Experiment load_experiment(const std::string& file);
/// Works like `load_experiment`, with `yaml` as the content of `file`.
Experiment parse_experiment(const std::string& yaml, const std::string& file);

}  // namespace orbital
