#pragma once

#include "core/records/go_customs.hpp"
#include "nn/inference/ownership.hpp"
#include "training/players/player_spec.hpp"

namespace orbital {

/// Ends a game of Go as people do, who leave dead stones on the board. One object serves one
/// thread.
class GoEnding {
 public:
  using Choose = std::function<Action(const State&)>;

  /// Judges by the player's network if that knows who will own each point, and else by the shipped
  /// model.
  GoEnding(const Game& game, const PlayerSpec& player);

  /// Gives each cell's expected owner, from -1 for White to 1 for Black, whoever moves first.
  std::vector<float> owners(const State& state) const;
  Cells dead_stones(const State& state) const;

  /// Answers the opponent's pass. The step is `choose`'s if it lies where something is still open,
  /// and otherwise a pass. `state` must be unfinished.
  Action reply_to_pass(const State& state, const Choose& choose) const;

 private:
  Ownership ownership_;
};

/// Tells whether the last step of a game of Go was a pass that did not end it.
bool follows_pass(const State& state);

}  // namespace orbital
