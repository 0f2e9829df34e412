#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "core/support/files.hpp"

namespace orbital {

// Every call that only Linux or glibc has is behind this header.

/// The bytes that this process could still take: the least of what the system has available and
/// what its control groups allow. Nothing where that is not known. `root` holds `proc` and `sys`.
std::optional<std::uint64_t> free_memory(const Path& root = "/");

/// The CPUs' worth of time that this process's control groups allow it, rounded up.
std::optional<int> cpu_quota(const Path& root = "/");

inline constexpr const char* kRunningProgram = "/proc/self/exe";

std::string cpu_name();
bool has_arm_dot_product();

/// Zero bytes that take memory only where they are touched, for `munmap` to free.
void* map_zeroed(std::size_t bytes, bool in_huge_pages);

/// Makes the allocator keep large blocks for their next use.
void keep_freed_memory();

/// Its reading end and its writing end, which no child inherits.
std::array<int, 2> open_private_pipe();

}  // namespace orbital
