#pragma once

#include <map>
#include <thread>

#include "core/support/line_reader.hpp"
#include "tools/protocols/engine_player.hpp"
#include "tools/protocols/gtp_analysis.hpp"
#include "tools/protocols/gtp_board.hpp"
#include "tools/protocols/gtp_clock.hpp"
#include "training/arena/go_ending.hpp"

namespace orbital {

/// Plays Go or Othello through the Go Text Protocol, version 2.
class GtpEngine {
 public:
  using Send = std::function<void(const std::string&)>;

  /// Live analysis goes to `send` as it comes, from any thread.
  GtpEngine(PlayerChoice named, const Game& game, Compute compute, Send send = print);

  /// Ends any live analysis. Returns what is left to send of the response, which is nothing if the
  /// line holds no command.
  std::string answer(const std::string& line);
  bool has_quit() const { return has_quit_; }
  const GtpClock& clock(Side side) const { return clocks_[index_of(side)]; }

 private:
  using Words = std::vector<std::string>;
  struct Command {
    IntegerRange arguments;
    /// Carries the command out, and returns its result.
    std::function<std::string(const Words&)> run;
  };
  enum class DeadStones { Agreed, Captured };

  /// `run` may return nothing.
  template <class Run>
  void add(const std::string& name, IntegerRange arguments, Run run);
  void add_basic_commands();
  void add_setup_commands();
  void add_handicap_commands();
  void add_playing_commands();
  void add_clock_commands();
  void add_scoring_commands();
  void add_analysis_commands();

  void set_board(GtpBoard board);
  void new_game(State start, int handicap = 0);
  std::string place_handicap(const std::vector<int>& cells);
  std::string load_sgf(const Words& words);
  void play_all(const Words& colours_and_points);
  /// Returns a step's name or `resign`, without playing it.
  std::string choose(Side side, DeadStones dead, const LiveAnalysisRequest* live = nullptr);
  std::string play_chosen(Side side, const std::string& step);
  const GoEnding& ending();
  std::string final_score();
  std::string final_status(const std::string& status);
  /// Sends the start of a response whose lines follow as they are found.
  Searcher& begin_live_response();

  PlayerChoice named_;
  Compute compute_;
  Send send_;
  std::map<std::string, Command> commands_;
  /// The komi as the controller gave it. Under area scoring, White also gets points for a handicap.
  double komi_ = 0;
  std::string rules_ = "chinese";
  GtpBoard board_;
  std::optional<EnginePlayer> playing_;
  std::optional<GoEnding> ending_;
  std::array<GtpClock, 2> clocks_;
  std::uint64_t games_begun_ = 0;
  bool has_quit_ = false;

  /// These describe the response that is being made.
  std::string id_;
  bool is_live_ = false;
  /// It comes last, so that it is stopped before what it uses goes.
  std::jthread analysing_;
};

/// Prints the answer to each line, until `quit` or the end of `input`.
void speak_gtp(const PlayerChoice& player, const Game& game, const Compute& compute,
               LineReader&& input);

}  // namespace orbital
