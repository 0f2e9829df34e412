#pragma once

#include "training/players/player_name.hpp"

namespace orbital {

/// The player `ugi:cmd=PROGRAM`: an outside engine, spoken to in the Universal Game Interface. If
/// it crashes, hangs or names an illegal step, it forfeits, and is started afresh for the next
/// game.
PlayerSpec outside_player(PlayerName& name);

}  // namespace orbital
