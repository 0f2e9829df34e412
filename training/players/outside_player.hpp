// An outside engine that crashes, hangs or names an illegal step forfeits, and is restarted for the
// next game. One that cannot start, or be shown the opening, is an error.

#pragma once

#include "training/players/player_name.hpp"

namespace orbital {

/// Reads `ugi:cmd=PROGRAM`, an engine that speaks the Universal Game Interface.
OutsideEngine ugi_engine(PlayerName& name);

/// Reads `gtp:cmd=PROGRAM`, an engine that speaks the Go Text Protocol.
OutsideEngine gtp_engine(PlayerName& name);

}  // namespace orbital
