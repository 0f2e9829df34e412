#pragma once

#include <functional>

#include "search/analysis.hpp"
#include "training/match/players.hpp"

namespace orbital {

/// Makes an analyst whose `threads` search one tree. An analyst answers as if it had seen no other
/// position, and serves one caller at a time.
using AnalystFactory = std::function<Analyst(int threads)>;

AnalystFactory analyst_factory(const PlayerSpec& spec, const Game& game, const Resources& resources,
                               std::uint64_t seed);

}  // namespace orbital
