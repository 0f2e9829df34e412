#pragma once

#include "core/game_rules.hpp"

namespace orbital {

GameType neutron_game();
GameType bobail_game();
GameType atoms_game();
GameType gadis_game();
GameType connect4_game();
GameType othello_game();
GameType go_game();
GameType ur_game();

}  // namespace orbital
