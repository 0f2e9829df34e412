#pragma once

#include <optional>
#include <string>
#include <vector>

#include "training/arena/openings.hpp"
#include "training/arena/suite.hpp"
#include "training/config/config.hpp"

namespace orbital {

struct Variant {
  /// Also the name of its folder.
  std::string name;
  Config config;
};

/// Variants of one config, each to be trained with every seed on the same budget.
struct Experiment {
  std::vector<Variant> variants;
  std::vector<std::int64_t> seeds{1, 2, 3};
  /// How the trained models search, as a player's options.
  std::string player = "sims=100";
  /// For each pair of variants and each seed.
  std::int64_t games = 200;
  OpeningSource openings;
  std::optional<Suite> suite;
};

/// Reads the format of docs/experiments.md. All that could be wrong is refused here, before any
/// training.
Experiment load_experiment(const std::string& file);
/// The same for the content of `file`.
Experiment parse_experiment(const std::string& yaml, const std::string& file);

}  // namespace orbital
