#pragma once

#include <cstdint>
#include <functional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "nn/architecture.hpp"
#include "nn/inference/inference.hpp"
#include "nn/learning/learner.hpp"

namespace orbital {

// Each part of a run is given only its own settings. `config_keys()` says what each value means.

/// The last field that is above 0 is the budget.
struct BudgetSettings {
  double minutes = 10;
  double cpu_minutes = 0;
  int generations = 0;

  /// Returns the key of the budget in force, and its value.
  std::pair<std::string, double> limit() const {
    if (generations > 0) return {"generations", generations};
    return cpu_minutes > 0 ? std::pair("cpu_minutes", cpu_minutes) : std::pair("minutes", minutes);
  }
};

inline bool is_budget_key(const std::string& key) {
  return key == "minutes" || key == "cpu_minutes" || key == "generations";
}

struct SelfPlaySettings {
  int games = 512;
  int sims = 32;
  int considered = 16;
  double value_scale = 0.5;
  int opening_steps = 8;
  int opening_redraws = 0;
  double explore = 0.02;
  double decided_share = 1;
  double restarts = 0;
  std::optional<BackendKind> backend{};
};

struct LearnerSettings {
  int batch_size = 512;
  double learning_rate = 0.004;
  double weight_decay = 0.05;
  double reuse = 3;
  double value_weight = 1;
  double margin_weight = 4;
  double cell_weight = 3;
  double lambda = 0.85;
  Precision precision = Precision::Auto;
};

struct EvaluationSettings {
  double share = 0.1;
  int games = 400;
  int sims = 32;
  std::vector<std::string> baselines{"random", "greedy", "mcts:sims=200"};
  int baseline_games = 20;
  std::string openings = "doubt";
  std::string suite = "shipped";
  int every = 0;
};

enum class KeptCheckpoints { Some, All };

/// Throws an InputError that names the limit if the list of `key` has too many items.
void expect_short_list(const std::string& key, std::size_t items);

/// Lists the keys that may be `auto`, which is their default.
const std::set<std::string>& automatic_keys();

/// A config holds everything that decides a run's result.
struct Config {
  int version = 1;
  std::string game;
  std::int64_t seed = 1;
  BudgetSettings budget;
  NetworkSize network{NetworkKind::Dense, 3, 128};
  double growth = 0;
  SelfPlaySettings selfplay;
  int replay_window = 500'000;
  LearnerSettings learner;
  EvaluationSettings evaluation;
  KeptCheckpoints kept_checkpoints = KeptCheckpoints::Some;
  /// The members for these keys mean nothing until `with_choices` has filled them in.
  std::set<std::string> automatic = automatic_keys();

  void fix_network(const NetworkSize& size) {
    network = size;
    std::erase_if(automatic, [](const std::string& key) { return key.starts_with("network."); });
  }
};

/// Checks what a config names, such as players, of which this folder knows nothing. A reader calls
/// it after each key, so that an error gets its line.
using ConfigCheck = std::function<void(const Config&)>;

/// Configs are read, checked, written and documented from one table of these keys.
struct ConfigKey {
  std::string name;
  std::string help;
  std::string range;
  /// Throws an InputError that names the key and what would be right.
  std::function<void(Config&, const std::string& text)> set;
  /// Returns the value as YAML.
  std::function<std::string(const Config&)> get;

  std::string fallback() const;
};

const std::vector<ConfigKey>& config_keys();

/// Ignores letter case. Throws an InputError that suggests the nearest key if there is none.
const ConfigKey& find_config_key(std::string_view name);

}  // namespace orbital
