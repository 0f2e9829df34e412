#pragma once

#include <cstdint>
#include <vector>

#include "core/state.hpp"

namespace orbital {

/// Counts the sequences of exactly 1, 2, ... `depth` legal steps from `state`.
std::vector<std::uint64_t> perft(const State& state, int depth, int threads = 1);

}  // namespace orbital
