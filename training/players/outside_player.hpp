// Outside engines as players. One that crashes, hangs or names an illegal step forfeits, and is
// started afresh for the next game. One that cannot start, or be shown the opening, is an error.

#pragma once

#include "training/players/player_name.hpp"

namespace orbital {

/// `ugi:cmd=PROGRAM`, in the Universal Game Interface.
OutsideEngine ugi_engine(PlayerName& name);

/// `gtp:cmd=PROGRAM`, in the Go Text Protocol.
OutsideEngine gtp_engine(PlayerName& name);

}  // namespace orbital
