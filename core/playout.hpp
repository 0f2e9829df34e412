#pragma once

#include "core/state.hpp"
#include "core/support/random.hpp"

namespace orbital {

/// Picks the outcome of chance that a `uniform` number from 0 to 1 falls on.
inline Action draw_outcome(const Game& game, const Game::Word* position, const ActionList& outcomes,
                           double uniform) {
  for (const Action outcome : outcomes) {
    uniform -= game.probability(position, outcome);
    if (uniform < 0) return outcome;
  }
  return outcomes[outcomes.size() - 1];
}

/// Draws one of the `legal` steps: chance's by their probabilities, and a player's all alike.
inline Action random_step(const State& state, const ActionList& legal, Random& random) {
  return state.is_chance()
             ? draw_outcome(state.game(), state.words().data(), legal, random.uniform())
             : random.pick(legal);
}

inline Action random_step(const State& state, Random& random) {
  return random_step(state, state.legal_actions(), random);
}

/// Parts the seeds of dice from those of players, which come from the same seed of the user's.
constexpr std::uint64_t dice_seed(std::uint64_t seed) { return derive_seed(seed, UINT64_MAX); }

/// Each side has dice of its own. Two games with one seed thus give a seat the same rolls, however
/// often the other one rolls.
class Dice {
 public:
  explicit Dice(std::uint64_t seed)
      : by_side_{Random(derive_seed(seed, Side::White)), Random(derive_seed(seed, Side::Black))} {}

  Action roll(const State& state) {
    return random_step(state, by_side_[index_of(state.to_move())]);
  }

 private:
  std::array<Random, 2> by_side_;
};

/// Plays random steps to the end of the game. `visit(legal)` sees the steps of each position first.
template <class Visit>
void play_out(State& state, Random& random, Visit visit) {
  for (ActionList legal; !state.finished(); state.play(random_step(state, legal, random))) {
    state.legal_actions(legal);
    visit(legal);
  }
}

inline void play_out(State& state, Random& random) {
  play_out(state, random, [](const ActionList&) {});
}

}  // namespace orbital
