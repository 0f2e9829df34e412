#include "tools/protocols/gtp_board.hpp"

#include "core/notation.hpp"
#include "core/records/go_customs.hpp"

namespace orbital {

GtpBoard GtpBoard::replayed(const Game& game, std::size_t move_count) const {
  GtpBoard board({game, start_.text()}, handicap_);
  for (const Move& move : std::span(moves_).first(move_count)) board.play(move);
  return board;
}

void GtpBoard::play(const Move& move) {
  if (is_go(game())) {
    State state = with_turn_for(move.side);
    State without_history(game(), state.text());
    const Action action = parse_step(without_history, move.step);
    state_ = std::move(state.legal_actions().contains(action) ? state : without_history);
    state_.play(action);
  } else {
    play_as_recorded(state_, move.side, move.step);
  }
  moves_.push_back(move);
}

State GtpBoard::with_turn_for(Side side) const {
  State state = state_;
  if (state.to_move() == side && !state.finished()) return state;
  if (is_go(game())) return {game(), PositionText{state.position_text().rows, side, "play"}.str()};
  if (must_pass(state)) state.play(state.legal_actions()[0]);
  return state;
}

bool GtpBoard::has_opponent_passed(Side side) const {
  return !moves_.empty() && (moves_.back().side == side || names_pass(moves_.back().step));
}

}  // namespace orbital
