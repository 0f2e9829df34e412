#pragma once

#include <atomic>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "tools/protocols/engine_player.hpp"
#include "tools/protocols/go_command.hpp"

namespace orbital {

/// Plays through the Universal Game Interface. It answers commands while another thread searches.
class UgiEngine {
 public:
  /// `game` may be null, until `setoption name Game` gives one.
  UgiEngine(PlayerChoice named, const Game* game, Compute compute);
  UgiEngine(const UgiEngine&) = delete;
  UgiEngine& operator=(const UgiEngine&) = delete;
  /// Lets a search with a limit run to its end.
  ~UgiEngine();

  /// Returns false after `quit`. A bad command gets an `info string`, and nothing worse.
  bool handle(const std::string& line);

  /// Sends an `info string`.
  static void inform(const std::string& message);

 private:
  using Words = std::vector<std::string>;

  void dispatch(const std::string& command, const Words& rest);
  void introduce() const;
  void set_option(const Words& words);
  void set_game(const Game& game);
  void set_position(const Words& words);
  void answer_query(const Words& words) const;
  void go(const Words& words);

  void prepare_player();
  const State& position() const;
  Action search(const GoCommand& go);
  void stop();
  void finish_search();

  PlayerChoice named_;
  const Game* game_ = nullptr;
  Compute compute_;
  /// There is no state after a position was refused.
  std::optional<State> state_;
  std::optional<EnginePlayer> playing_;
  std::uint64_t games_begun_ = 0;

  std::atomic<bool> should_stop_ = false;
  bool is_infinite_ = false;
  std::thread thread_;
};

}  // namespace orbital
