#include "training/players/engine_process.hpp"

#include <iomanip>
#include <sstream>

#include <fmt/format.h>

#include "core/notation.hpp"
#include "core/support/call.hpp"
#include "core/support/input_error.hpp"
#include "core/support/text.hpp"

namespace orbital {

EngineCommand EngineCommand::read(PlayerName& name, double usual_timeout) {
  SpecOptions& options = name.options;
  const std::optional<std::string> program = options.take("cmd");
  if (!program)
    throw InputError(
        fmt::format("the {0} player needs a program, as in {0}:cmd=./engine", name.kind));
  if (!is_runnable(*program)) {
    throw InputError(fmt::format(
        "{} {} is not a program that can be run; its arguments go in args=", options.label("cmd"),
        quote(*program)));
  }
  std::vector<std::string> words{*program};
  std::istringstream arguments(options.take("args").value_or(""));
  for (std::string word; arguments >> std::quoted(word);) words.push_back(word);
  const double patience = options.number("timeout", 0.01, 86'400).value_or(usual_timeout);
  return {name.finish(), words, patience};
}

EngineProcess::~EngineProcess() {
  if (process_) process_->write_line("quit", 0.1);
}

std::string EngineProcess::title() const { return "engine " + quote(command_.name); }

void EngineProcess::start_if_needed(const std::function<void()>& greet) {
  if (process_) return;
  try {
    process_.emplace(command_.words);
  } catch (const std::system_error& error) {
    throw InputError(title() + " cannot be started: " + error.what());
  }
  before_play(greet);
}

void before_play(const std::function<void()>& prepare) {
  try {
    prepare();
  } catch (const Forfeit& failure) {
    throw_if_cancelled();
    throw InputError(std::string(failure.what()) + ", before it had begun to play");
  }
}

void EngineProcess::send(const std::string& line) {
  if (!process_->write_line(line, command_.patience_seconds)) forfeit_for_silence("read its input");
}

std::string EngineProcess::receive(const std::string& duty, const Stopwatch& clock,
                                   double extra_seconds) {
  const auto line =
      process_->read_line(command_.patience_seconds + extra_seconds - clock.seconds());
  if (!line) forfeit_for_silence(duty);
  return *line;
}

Action EngineProcess::legal_step(const State& state, const std::string& step) {
  try {
    return parse_step(state, step);
  } catch (const InputError&) {
    forfeit("played the illegal step " + quote(step));
  }
}

void EngineProcess::forfeit_for_silence(const std::string& duty) {
  forfeit(process_->has_ended() ? "ended, and did not " + duty : "did not " + duty + " in time");
}

void EngineProcess::forfeit(const std::string& cause) {
  process_.reset();
  throw Forfeit(title() + " " + cause);
}

}  // namespace orbital
