#pragma once

#include "training/arena/resolve.hpp"

namespace orbital {

/// The player behind a protocol.
struct EnginePlayer {
  EnginePlayer(const PlayerChoice& named, const Game& game, const Compute& compute) {
    const PlayerSpec spec = resolve(named, &game, compute);
    if (spec.is<TreeSearch>() && spec.search()->simulations != 0) {
      auto made = std::make_unique<Searcher>(search_setup(spec, game, compute.resources(1)),
                                             compute.threads);
      searcher = made.get();
      player = std::move(made);
    } else {
      player = player_factory(spec, game, compute.resources(1))();
    }
    player->new_game(compute.seed());
  }

  std::unique_ptr<Player> player;
  /// `player` again, if it searches a tree and so can take limits.
  Searcher* searcher = nullptr;
};

/// The share of the clock that one step takes, if no number of steps is given.
inline constexpr double kStepsToPlanFor = 30;

}  // namespace orbital
