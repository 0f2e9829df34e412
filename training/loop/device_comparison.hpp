#pragma once

#include <string>
#include <vector>

#include "training/config/config.hpp"
#include "training/players/resources.hpp"

namespace orbital {

/// Says how far a result of the device lies from the CPU's, as a share of the CPU's size.
struct Deviation {
  std::string what;
  double found;
  double allowed;

  bool passes() const { return found <= allowed; }
};

struct Throughput {
  double evaluations_each_second = 0;
  double learned_each_second = 0;
};

struct DeviceComparison {
  NetworkSize network;
  std::vector<Deviation> deviations{};
  /// This is what LibTorch threw, if it did.
  std::string error{};
  Throughput on_cpu{};
  Throughput on_device{};

  bool passes() const;
};

/// Runs a random network, and one update of it, through LibTorch on the device and through
/// Orbital's own float32 code on the CPU. With `seconds` above 0, it measures each speed that long.
DeviceComparison compare_with_cpu(const Game& game, const NetworkSize& network,
                                  const LearnerSettings& learner, const Compute& compute,
                                  double seconds);

/// Throws if the device fails that comparison for a small network of the run's kind.
void expect_sound_device(const Config& config, const Compute& compute);

}  // namespace orbital
