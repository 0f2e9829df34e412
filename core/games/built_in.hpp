#pragma once

#include <vector>

#include "core/game_rules.hpp"
#include "core/support/shipped.hpp"

namespace orbital {

GameType neutron_game();
GameType bobail_game();
GameType atoms_game();
GameType gadis_game();
GameType connect4_game();
GameType othello_game();
GameType go_game();

/// In the order of `kDirections`.
inline std::vector<std::string> direction_names() {
  return {"n", "ne", "e", "se", "s", "sw", "w", "nw"};
}

inline std::string manual_page(const std::string& game) {
  return std::string(shipped_file("docs/games/" + game + ".md").value());
}

}  // namespace orbital
