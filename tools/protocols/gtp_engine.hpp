#pragma once

#include <map>

#include "core/support/line_reader.hpp"
#include "tools/protocols/engine_player.hpp"
#include "tools/protocols/gtp_clock.hpp"

namespace orbital {

/// Plays Go or Othello through the Go Text Protocol, version 2.
class GtpEngine {
 public:
  GtpEngine(PlayerChoice named, const Game& game, Compute compute);

  /// Returns the whole response, which is empty if the line holds no command.
  std::string answer(const std::string& line);
  bool has_quit() const { return has_quit_; }
  const GtpClock& clock(Side side) const { return clocks_[index_of(side)]; }

 private:
  using Words = std::vector<std::string>;
  struct Move {
    Side side;
    std::string step;
  };

  /// Carries out a command, and returns its result.
  std::string run(const std::string& command, const Words& words);
  void set_option(const std::string& key, const std::string& value);
  void replay(std::vector<Move> moves);
  void play(const Move& move);
  std::string generate(Side side);

  std::string final_score() const;
  bool is_go() const { return game_->offers().sgf_number == 1; }
  State with_turn_for(Side side) const;

  PlayerChoice named_;
  const Game* game_;
  Compute compute_;
  std::optional<EnginePlayer> playing_;
  std::vector<Move> moves_;
  State state_;
  std::array<GtpClock, 2> clocks_;

  bool has_quit_ = false;
};

/// Prints the answer to each line, until `quit` or the end of `input`.
void speak_gtp(const PlayerChoice& player, const Game& game, const Compute& compute,
               LineReader&& input);

}  // namespace orbital
