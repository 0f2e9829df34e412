#pragma once

#include <cstdint>

#include "training/config/config.hpp"

namespace orbital {

/// Throws an InputError, naming the keys to lower, if training on `threads` threads would take more
/// than `free_bytes`.
void expect_fits_in_memory(const Config& config, int threads, std::uint64_t free_bytes);

}  // namespace orbital
