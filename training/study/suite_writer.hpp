#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

#include "core/game.hpp"
#include "core/support/json.hpp"

namespace orbital {

/// Writes `count` lines of `{"version", "game", "position", "outcomes"}`, on the calling thread.
/// The positions are distinct, and each comes from a game of its own. None is lost or can be won
/// within the turn, and each has a wrong step that the opponent's next turn does not refute.
///
/// The game and the seed alone decide the lines, and a larger count only adds to them. The threads
/// share `memory_bytes`. Throws what `make_solver` throws, or an InputError if the game runs out of
/// such positions.
void generate_suite(const Game& game, int count, std::uint64_t seed, int threads,
                    std::size_t memory_bytes, const std::function<void(const Json& line)>& write);

}  // namespace orbital
