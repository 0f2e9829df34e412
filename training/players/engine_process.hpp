#pragma once

#include "core/support/child_process.hpp"
#include "core/support/stopwatch.hpp"
#include "training/players/player_name.hpp"

namespace orbital {

/// Says how to start an outside engine, whichever protocol it speaks.
struct EngineCommand {
  std::string name;
  std::vector<std::string> words;
  /// Any answer may take this long, beyond the time that the engine is given to search.
  double patience_seconds = 0;

  /// Takes `cmd=`, `args=` and `timeout=`, and refuses any option that is then left.
  static EngineCommand read(PlayerName& name, double usual_timeout);
};

/// Runs what must succeed before a game can begin. A Forfeit there becomes an InputError, since it
/// would rate a game that was never played.
void before_play(const std::function<void()>& prepare);

/// Any fault of an outside engine during play ends its process, and is thrown as a Forfeit.
class EngineProcess {
 public:
  explicit EngineProcess(EngineCommand command) : command_(std::move(command)) {}
  EngineProcess(const EngineProcess&) = delete;
  EngineProcess& operator=(const EngineProcess&) = delete;
  ~EngineProcess();

  /// Returns "engine 'NAME'", for messages.
  std::string title() const;
  /// Starts the engine unless it is running, and then calls `greet`.
  void start_if_needed(const std::function<void()>& greet);
  void send(const std::string& line);
  /// Reads the next line. `clock` has timed the engine's present `duty`, which errors name.
  std::string receive(const std::string& duty, const Stopwatch& clock, double extra_seconds = 0);
  Action legal_step(const State& state, const std::string& step);
  [[noreturn]] void forfeit(const std::string& cause);

 private:
  [[noreturn]] void forfeit_for_silence(const std::string& duty);

  EngineCommand command_;
  std::optional<ChildProcess> process_;
};

/// Reads `ugi:cmd=PROGRAM`, an engine that speaks the Universal Game Interface.
OutsideEngine ugi_engine(PlayerName& name);

/// Reads `gtp:cmd=PROGRAM`, an engine that speaks the Go Text Protocol.
OutsideEngine gtp_engine(PlayerName& name);

}  // namespace orbital
