#pragma once

#include <cstdint>
#include <optional>

#include "core/support/files.hpp"

namespace orbital {

/// The bytes that this process could still take: the least of what the system has available and
/// what its control groups allow. Nothing where that is not known. `root` holds `proc` and `sys`.
std::optional<std::uint64_t> free_memory(const Path& root = "/");

/// The CPUs' worth of time that this process's control groups allow it, rounded up.
std::optional<int> cpu_quota(const Path& root = "/");

}  // namespace orbital
