#pragma once

#include "core/support/json.hpp"
#include "training/loop/device_comparison.hpp"

namespace orbital {

struct DeviceCheckRequest {
  /// Go has every kind of target.
  std::string game = "go";
  Compute compute{};
  /// Each speed is measured for so long.
  double seconds = 0.5;
};

struct DeviceCheck {
  /// Names the program, LibTorch, the machine and the game, as a bug report needs them.
  std::vector<std::pair<std::string, std::string>> setting;
  std::vector<DeviceComparison> comparisons{};

  bool passes() const;
  Json json() const;
};

/// Compares a device with the CPU on networks that have every kind of layer between them.
DeviceCheck check_device(const DeviceCheckRequest& request);

}  // namespace orbital
