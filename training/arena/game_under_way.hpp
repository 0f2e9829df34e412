#pragma once

#include <cstdint>

#include "search/players/player.hpp"

namespace orbital {

struct PlayedGame {
  State state;
  /// Differs from the state's own when a player forfeits.
  Result result;
  std::int64_t simulations = 0;
};

/// A game between two players, which may be one object. It pauses whenever one of them asks.
class GameUnderWay {
 public:
  GameUnderWay(State start, Player& white, Player& black, std::uint64_t seed);

  /// Plays on to the mover's next query, or returns null at the end.
  Query* advance();

  Side to_move() const { return game_.state.to_move(); }
  Player& mover() const { return *players_[index_of(to_move())]; }
  PlayedGame take_game() { return std::move(game_); }

 private:
  PlayedGame game_;
  std::array<Player*, 2> players_;
};

/// Plays on from `start` to the end.
PlayedGame play_game(State start, Player& white, Player& black, std::uint64_t seed);

}  // namespace orbital
