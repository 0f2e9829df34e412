#pragma once

#include <optional>
#include <string>
#include <vector>

#include "training/arena/openings.hpp"
#include "training/arena/suite.hpp"
#include "training/config/config_file.hpp"
#include "training/loop/user_learner.hpp"

namespace orbital {

struct Variant {
  /// The variant's folder has the same name.
  std::string name;
  Config config;
  /// If set, it learns in place of the built-in learner.
  std::shared_ptr<UserLearner> learner{};

  Path run_folder(const Path& experiment, std::int64_t seed) const {
    return experiment / name / ("seed-" + std::to_string(seed));
  }
};

/// A caller can add such a variant to those of the file, or add to the file's of the same name.
struct GivenVariant {
  std::string name;
  std::vector<Override> overrides{};
  std::shared_ptr<UserLearner> learner{};
};

/// An experiment trains each variant of one config with every seed, on the same budget.
struct Experiment {
  std::string name;
  std::vector<Variant> variants;
  std::vector<std::int64_t> seeds{1, 2, 3};
  /// The trained models search with these player options.
  std::string player = "sims=100";
  /// Each pair of variants plays this many games for each seed.
  std::int64_t games = 200;
  /// Names the openings as a tournament does.
  std::string openings = "doubt";
  OpeningKind opening_kind = OpeningKind::Doubt;
  std::optional<Suite> suite;
  /// Each run is rated against this player at even points of its budget.
  std::optional<std::string> reference;
};

/// Reads the format of docs/experiments.md, and refuses every fault before any training.
Experiment load_experiment(const std::string& file, const std::vector<GivenVariant>& given = {});
/// Works like `load_experiment`, with `yaml` as the content of `file`.
Experiment parse_experiment(const std::string& yaml, const std::string& file,
                            const std::vector<GivenVariant>& given = {});

}  // namespace orbital
