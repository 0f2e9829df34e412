#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/state.hpp"

namespace orbital {

/// Follows a controller's game. In Go, the controller is the referee: a colour may play twice in a
/// row, after the end, or against superko. The history for superko then starts afresh.
class GtpBoard {
 public:
  struct Move {
    Side side;
    std::string step;
  };

  explicit GtpBoard(State start, int handicap = 0)
      : start_(start), state_(std::move(start)), handicap_(handicap) {}

  const State& state() const { return state_; }
  const Game& game() const { return state_.game(); }
  int handicap() const { return handicap_; }
  const std::vector<Move>& moves() const { return moves_; }

  /// Returns the same game under other options, or with fewer moves.
  GtpBoard replayed(const Game& game, std::size_t move_count) const;
  /// Throws an InputError with the cause if the move is illegal.
  void play(const Move& move);

  /// In Othello, it stays the other side's turn unless that has to pass.
  State with_turn_for(Side side) const;
  /// A controller may leave a pass out, and then asks the same colour again.
  bool has_opponent_passed(Side side) const;

 private:
  State start_;
  State state_;
  int handicap_;
  std::vector<Move> moves_;
};

}  // namespace orbital
