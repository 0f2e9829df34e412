#pragma once

#include "core/state.hpp"
#include "core/support/random.hpp"

namespace orbital {

/// Plays random steps to the end of the game. `visit(legal)` sees the steps of each position first.
template <class Visit>
void play_out(State& state, Random& random, Visit visit) {
  for (ActionList legal; !state.finished(); state.play(random.pick(legal))) {
    state.legal_actions(legal);
    visit(legal);
  }
}

inline void play_out(State& state, Random& random) {
  play_out(state, random, [](const ActionList&) {});
}

}  // namespace orbital
