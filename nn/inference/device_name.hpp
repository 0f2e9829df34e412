#pragma once

#include <string>

namespace orbital {

/// Checks `cpu`, `cuda` or `cuda:N`, and that LibTorch can use it. Returns it in lower case, with
/// its number. Without a number, the ranks on one machine take its GPUs in turn.
std::string checked_device(const std::string& device);

}  // namespace orbital
