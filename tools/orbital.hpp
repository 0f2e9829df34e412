#pragma once

// A game's author needs only this header: see docs/adding-a-game.md.

#include "core/game_rules.hpp"
#include "core/wide_bits.hpp"
#include "tools/program.hpp"

/// Ends a game's file, with one struct of rules or several. The file then serves as a `--plugin`,
/// and builds as a program. The number in the function's name is the library's SOVERSION.
#define ORBITAL_GAME(...)                                                    \
  extern "C" [[gnu::visibility("default")]] void orbital_games_2(            \
      std::vector<orbital::GameType>& games) {                               \
    games = orbital::game_types<__VA_ARGS__>();                              \
  }                                                                          \
  int main(int argc, char** argv) {                                          \
    for (const orbital::GameType& game : orbital::game_types<__VA_ARGS__>()) \
      orbital::register_game(game);                                          \
    return orbital::run_program(argc, argv);                                 \
  }
