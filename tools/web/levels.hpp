#pragma once

#include "training/players/player_spec.hpp"

namespace orbital {

/// A level weakens an opponent for people, with a short search and some random steps.
struct Level {
  const char* name;
  std::int64_t simulations;
  double random_share;
};

inline constexpr std::array kLevels{Level{"first game", 1, 0.75}, Level{"beginner", 4, 0.4},
                                    Level{"casual", 16, 0.15}, Level{"club", 64, 0.03}};

/// `searcher` is a model, or `mcts`.
PlayerSpec weakened(PlayerSpec searcher, const Level& level);

}  // namespace orbital
