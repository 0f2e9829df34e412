#pragma once

#include <cstddef>
#include <memory>

#include "search/player.hpp"

namespace orbital {

/// Keeps the best outcome, makes progress in won positions, and chooses among equal steps by the
/// seed alone. Throws what `make_solver` throws.
std::unique_ptr<Player> make_perfect_player(const Game& game, std::size_t memory_bytes);

}  // namespace orbital
