#pragma once

#include "core/support/json.hpp"
#include "core/support/progress.hpp"
#include "tools/bench/benchmark.hpp"
#include "tools/bench/profile.hpp"
#include "training/config/config_file.hpp"

namespace orbital {

struct BenchRequest {
  /// If a run is named, its config and best model are measured.
  std::optional<std::string> run{};
  /// Without a run, the overrides name the game and a network, which gets random weights.
  std::vector<Override> overrides{};
  double seconds = 7;
  Compute compute{.threads = 1};
  OnProgress on_progress = ignore_progress;
};

struct BenchResult {
  Config config;
  Speeds speeds;
  GenerationProfile profile;

  std::string kind() const { return network_kind_names()[static_cast<int>(config.network.kind)]; }
  Json json() const;
};

struct ProfilePart {
  const char* key;
  const char* name;
  double GenerationProfile::* seconds;
};

inline constexpr std::array<ProfilePart, 7> kProfileParts{{
    {"network", "self-play: the network", &GenerationProfile::network},
    {"cache", "self-play: the cache", &GenerationProfile::cache},
    {"tree", "self-play: the tree and the rules", &GenerationProfile::tree},
    {"batches", "learning: batch assembly", &GenerationProfile::batches},
    {"gradients", "learning: gradients", &GenerationProfile::gradients},
    {"optimiser", "learning: the optimiser", &GenerationProfile::optimiser},
    {"calibration", "int8 calibration", &GenerationProfile::calibration},
}};

BenchResult bench(const BenchRequest& request);

}  // namespace orbital
