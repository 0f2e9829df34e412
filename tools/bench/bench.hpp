#pragma once

#include <functional>
#include <string>

#include "core/support/json.hpp"
#include "core/support/progress.hpp"
#include "training/config/config.hpp"
#include "training/config/config_file.hpp"
#include "training/players/player_spec.hpp"
#include "training/players/resources.hpp"

namespace orbital {

/// Speeds are per second on one thread, except that self-play uses all the threads it is given.
struct Speeds {
  double int8 = 0;
  double eigen = 0;
  double torch_batch1 = 0;
  double torch_batch64 = 0;
  /// A step of a random game lists the legal actions, encodes the position and plays.
  double playout_steps = 0;
  double playouts = 0;
  double selfplay_simulations = 0;
};

/// Measures everything in short alternating rounds and takes medians, so that a noisy machine slows
/// all alike and the ratios hold. `on_round` receives the fraction that is done.
Speeds measure_speeds(const Model& model, const Compute& compute, double seconds,
                      const std::function<void(double)>& on_round);

/// Gives the seconds that each part of a whole generation takes on one thread.
struct GenerationProfile {
  double network = 0;
  double cache = 0;
  /// The tree's time includes the rules, and storing the samples.
  double tree = 0;
  double batches = 0;
  double gradients = 0;
  double optimiser = 0;
  double calibration = 0;

  double cache_hit_rate = 0;
};

/// Plays and learns as `config` says for about `seconds`, and scales the times up to its
/// `selfplay.games`.
GenerationProfile profile_generation(const Config& config, const Model& model, Compute compute,
                                     double seconds);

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
