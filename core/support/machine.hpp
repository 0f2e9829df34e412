#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "core/support/files.hpp"

namespace orbital {

// Every call that only Linux or glibc has is behind this header.

/// Returns the bytes that this process could still take, if known: the least of what the system has
/// available and what its control groups allow. `root` holds `proc` and `sys`.
std::optional<std::uint64_t> free_memory(const Path& root = "/");

/// Returns how many CPUs' worth of time this process's control groups allow, rounded up.
std::optional<int> cpu_quota(const Path& root = "/");

inline constexpr const char* kRunningProgram = "/proc/self/exe";

std::string cpu_name();
bool has_arm_dot_product();

/// Maps zero bytes that take memory only where they are touched. `munmap` frees them.
void* map_zeroed(std::size_t bytes, bool in_huge_pages);

/// Makes the allocator keep large blocks for their next use.
void keep_freed_memory();

/// Returns the reading end and the writing end, which no child inherits.
std::array<int, 2> open_private_pipe();

}  // namespace orbital
