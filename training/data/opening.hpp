#pragma once

#include "core/notation.hpp"

namespace orbital {

/// An opening is far smaller than a `State`, which has room for a whole game.
struct Opening {
  std::string position;
  std::vector<Action> actions;

  static Opening of(State state) {
    const std::vector<Action> played = played_actions(state);
    state.rewind(0);
    return {state.text(), played};
  }

  State state(const Game& game) const {
    State made(game, position);
    for (const Action action : actions) made.play(action);
    return made;
  }
};

}  // namespace orbital
