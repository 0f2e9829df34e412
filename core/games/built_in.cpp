#include "core/games/built_in.hpp"

#include "core/registry.hpp"

std::vector<orbital::GameType> orbital::built_in_games() {
  return {neutron_game(),  bobail_game(),  atoms_game(), gadis_game(),
          connect4_game(), othello_game(), go_game(),    ur_game()};
}
