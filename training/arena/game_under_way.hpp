#pragma once

#include <cstdint>

#include "core/playout.hpp"
#include "search/players/player.hpp"

namespace orbital {

struct PlayedGame {
  State state;
  /// The result differs from the state's own when a player forfeits or resigns.
  Result result;
  std::int64_t simulations = 0;
};

/// The game pauses whenever a player needs an evaluation. Both players may be one object.
class GameUnderWay {
 public:
  /// The players get only `seed`, so the dice must have another.
  GameUnderWay(State start, Player& white, Player& black, std::uint64_t seed,
               std::uint64_t dice_seed);

  /// Plays on to the mover's next query, or returns null at the end.
  Query* advance();

  Side to_move() const { return game_.state.to_move(); }
  PlayedGame take_game() { return std::move(game_); }

 private:
  PlayedGame game_;
  std::array<Player*, 2> players_;
  Dice dice_;
};

}  // namespace orbital
