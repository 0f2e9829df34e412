#pragma once

// All that a game's author needs: see docs/adding-a-game.md.

#include "core/game_rules.hpp"
#include "core/wide_bits.hpp"
#include "tools/program.hpp"
