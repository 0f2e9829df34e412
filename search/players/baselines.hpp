#pragma once

#include <memory>

#include "search/players/player.hpp"

namespace orbital {

std::unique_ptr<Player> make_random_player();

/// Wins this turn if it can, avoids losing in the next if it can, and else plays at random.
std::unique_ptr<Player> make_greedy_player();

/// Alpha-beta to a depth in turns, with the game's heuristic. The seed breaks ties. With
/// `seconds` it deepens turn by turn, and plays by the deepest search that ended in time.
std::unique_ptr<Player> make_alphabeta_player(int depth,
                                              std::optional<double> seconds = std::nullopt);

/// 1 or -1 if the mover can force a win, or cannot escape a loss, within `turns` turns; else 0.
int forced_outcome(State& state, int turns);

/// Plays a random step after which the game is not decided within a turn. False if there is none.
bool play_quiet_step(State& state, Random& random);

}  // namespace orbital
