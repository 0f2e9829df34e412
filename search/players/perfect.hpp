#pragma once

#include <cstddef>
#include <memory>

#include "core/solver.hpp"
#include "search/players/player.hpp"

namespace orbital {

/// Keeps the best outcome, makes progress in won positions, and chooses among equal steps by the
/// seed alone.
std::unique_ptr<Player> make_perfect_player(std::unique_ptr<Solver> solver);

}  // namespace orbital
