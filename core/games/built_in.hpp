#pragma once

#include <vector>

#include "core/game_rules.hpp"

namespace orbital {

GameType neutron_game();
GameType bobail_game();
GameType atoms_game();
GameType gadis_game();
GameType connect4_game();

inline std::vector<GameType> built_in_games() {
  return {neutron_game(), bobail_game(), atoms_game(), gadis_game(), connect4_game()};
}

}  // namespace orbital
