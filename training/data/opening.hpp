#pragma once

#include "core/notation.hpp"
#include "core/support/json.hpp"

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

inline void to_json(Json& json, const Opening& opening) {
  json = Json::array({opening.position, opening.actions});
}
inline void from_json(const Json& json, Opening& opening) { opening = {json.at(0), json.at(1)}; }

}  // namespace orbital
