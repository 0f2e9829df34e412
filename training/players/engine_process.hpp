#pragma once

#include "core/support/child_process.hpp"
#include "core/support/stopwatch.hpp"
#include "training/players/player_name.hpp"

namespace orbital {

/// How to start an outside engine, whichever protocol it speaks.
struct EngineCommand {
  std::string name;
  std::vector<std::string> words;
  /// How long any answer may take, beyond the time that it is given to search.
  double patience_seconds = 0;

  /// Takes `cmd=`, `args=` and `timeout=`, and refuses any option that is then left.
  static EngineCommand read(PlayerName& name, const char* usual_timeout);
};

/// Runs what must succeed before a game can begin. A Forfeit there becomes an InputError, since it
/// would rate a game that was never played.
void before_play(const std::function<void()>& prepare);

/// A running outside engine. Whatever goes wrong with it in play ends it, and is thrown as a
/// Forfeit.
class EngineProcess {
 public:
  explicit EngineProcess(EngineCommand command) : command_(std::move(command)) {}
  EngineProcess(const EngineProcess&) = delete;
  EngineProcess& operator=(const EngineProcess&) = delete;
  ~EngineProcess();

  /// "engine 'NAME'".
  std::string title() const;
  /// Starts the engine unless it is running, and then calls `greet`.
  void start_if_needed(const std::function<void()>& greet);
  void send(const std::string& line);
  /// The next line, while it is to do `duty`, for which `clock` has run.
  std::string receive(const std::string& duty, const Stopwatch& clock, double extra_seconds = 0);
  Action legal_step(const State& state, const std::string& step);
  [[noreturn]] void forfeit(const std::string& cause);

 private:
  [[noreturn]] void forfeit_for_silence(const std::string& duty);

  EngineCommand command_;
  std::optional<ChildProcess> process_;
};

}  // namespace orbital
