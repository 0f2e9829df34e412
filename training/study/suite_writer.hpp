#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>

#include "core/game.hpp"
#include "core/support/json.hpp"
#include "search/players/player.hpp"

namespace orbital {

struct SuitePlan {
  int count = 0;
  std::uint64_t seed = 1;
  int threads = 1;
  /// The solvers of all threads share this.
  std::size_t memory_bytes = 0;
  /// The positions come from this player's games against itself.
  PlayerFactory player{};
  /// The solver may search so many positions, for so long, to settle one position.
  std::int64_t effort = 200'000;
  std::optional<double> seconds{};
};

/// Writes lines of `{"version", "game", "position", "outcomes"}`, on the calling thread, chosen as
/// docs/suites.md says. The positions are distinct, and each comes from a game of its own.
///
/// The threads do not change the lines, and a larger count only adds to them. Throws what
/// `make_solver` throws, or an InputError if the game runs out of such positions.
void generate_suite(const Game& game, const SuitePlan& plan,
                    const std::function<void(const Json& line)>& write);

}  // namespace orbital
