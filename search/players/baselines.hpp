#pragma once

#include <cstddef>
#include <memory>

#include "core/solver.hpp"
#include "search/players/player.hpp"

namespace orbital {

std::unique_ptr<Player> make_random_player();

/// Wins this turn if it can, avoids losing in the next if it can, and else plays at random.
std::unique_ptr<Player> make_greedy_player();

/// Searches `depth` turns with the game's heuristic, and breaks ties by the seed. With `seconds` it
/// deepens iteratively, and plays by the deepest search that ended in time.
std::unique_ptr<Player> make_alphabeta_player(int depth,
                                              std::optional<double> seconds = std::nullopt);

/// Returns 1 if the mover can force a win within `turns` turns, -1 if the opponent can, or else 0.
int forced_outcome(State& state, int turns);

/// Plays a random step that leaves the game undecided for a turn. Returns false if there is none.
bool play_quiet_step(State& state, Random& random);

/// Keeps the best outcome, makes progress in won positions, and chooses among equal steps by the
/// seed alone.
std::unique_ptr<Player> make_perfect_player(std::unique_ptr<Solver> solver);

}  // namespace orbital
