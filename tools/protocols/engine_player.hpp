#pragma once

#include "training/arena/resolve.hpp"

namespace orbital {

/// Holds the player that a protocol's engine asks for steps.
struct EnginePlayer {
  EnginePlayer(const PlayerChoice& named, const Game& game, const Compute& compute)
      : spec(resolve(named, &game, compute)) {
    if (spec.is<TreeSearch>() && spec.search().simulations != 0) {
      auto made = std::make_unique<Searcher>(search_setup(spec, game, compute.resources(1)),
                                             compute.threads);
      searcher = made.get();
      player = std::move(made);
    } else {
      player = player_factory(spec, game, compute.resources(1))();
    }
    player->new_game(compute.seed());
  }

  PlayerSpec spec;
  std::unique_ptr<Player> player;
  /// Points to `player` if it searches a tree, and so can take limits.
  Searcher* searcher = nullptr;
};

/// The clock's time is divided among this many steps, unless the controller gives a number.
inline constexpr double kStepsToPlanFor = 30;

}  // namespace orbital
