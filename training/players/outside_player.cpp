#include "training/players/outside_player.hpp"

#include <iomanip>
#include <map>
#include <sstream>
#include <system_error>

#include <fmt/format.h>

#include "core/notation.hpp"
#include "core/support/child_process.hpp"
#include "core/support/input_error.hpp"
#include "core/support/stopwatch.hpp"
#include "core/support/text.hpp"

namespace orbital {
namespace {

using Words = std::vector<std::string>;

struct EngineOptions {
  std::string name;
  Words command;
  std::string go;
  /// For `setoption`, by their names in lower case.
  std::map<std::string, std::string> settings;
  /// How long it may search, and how long any answer may take beyond that.
  double thinking_seconds = 0;
  double patience_seconds = 0;
};

std::string position_command(const State& state) {
  const std::optional<std::string> start = given_start(state);
  const std::string command = start ? "position fen " + *start : "position startpos";
  return state.steps() == 0 ? command : command + " moves " + join(played_step_names(state), " ");
}

class OutsidePlayer final : public Player {
 public:
  explicit OutsidePlayer(EngineOptions options) : options_(std::move(options)) {}
  OutsidePlayer(const OutsidePlayer&) = delete;
  OutsidePlayer& operator=(const OutsidePlayer&) = delete;
  ~OutsidePlayer() override {
    if (process_) process_->write_line("quit", 0.1);
  }

  void new_game(std::uint64_t /*seed*/) override { is_new_game_ = true; }

  Action choose(const State& state) override {
    if (!process_) start(state.game());
    if (std::exchange(is_new_game_, false)) send_and_wait("uginewgame");
    send_and_wait(position_command(state));
    send(options_.go);
    const Words answer = await("bestmove", options_.thinking_seconds);
    const std::string step = answer.size() > 1 ? answer[1] : "";
    try {
      return parse_step(state, step);
    } catch (const InputError&) {
      forfeit("played the illegal step " + quote(step));
    }
  }

 private:
  void start(const Game& game) {
    try {
      process_.emplace(options_.command);
    } catch (const std::system_error& error) {
      forfeit(std::string("cannot be started: ") + error.what());
    }
    offered_.clear();
    send("ugi");
    await("ugiok");
    std::map<std::string, std::string> settings = options_.settings;
    if (offered_.contains("game")) settings.emplace("game", game.name());
    // Each thread of a tournament runs an engine of its own.
    if (offered_.contains("threads")) settings.emplace("threads", "1");
    for (const auto& [name, value] : settings)
      send("setoption name " + spelling_of(name) + " value " + value);
    send("isready");
    await("readyok");
  }

  const std::string& spelling_of(const std::string& option) const {
    if (offered_.contains(option)) return offered_.at(option);
    Words names;
    for (const auto& [lower, name] : offered_) names.push_back(name);
    throw InputError("engine " + quote(options_.name) + " has no option " + quote(option) + "; " +
                     printable(suggestion(option, names)));
  }

  void send(const std::string& line) {
    if (!process_->write_line(line, options_.patience_seconds))
      forfeit_for_silence("read its input");
  }
  void send_and_wait(const std::string& line) {
    send(line);
    send("isready");
    await("readyok");
  }

  /// The words of the next line that starts with `keyword`.
  Words await(const std::string& keyword, double extra_seconds = 0) {
    const Stopwatch clock;
    while (const auto line =
               process_->read_line(options_.patience_seconds + extra_seconds - clock.seconds())) {
      Words words = split_words(*line);
      if (!words.empty() && words[0] == keyword) return words;
      const auto type = std::ranges::find(words, "type");
      if (keyword == "ugiok" && type != words.end() && type - words.begin() > 2 &&
          words[0] == "option") {
        const std::string name = join({words.begin() + 2, type}, " ");
        offered_.emplace(lower_case(name), name);
      }
    }
    forfeit_for_silence("say " + keyword);
  }

  [[noreturn]] void forfeit_for_silence(const std::string& duty) {
    forfeit(process_->has_ended() ? "ended, and did not " + duty : "did not " + duty + " in time");
  }
  [[noreturn]] void forfeit(const std::string& cause) {
    process_.reset();
    throw Forfeit("engine " + quote(options_.name) + " " + cause);
  }

  EngineOptions options_;
  std::optional<ChildProcess> process_;
  /// The names of the engine's options, by their lower case.
  std::map<std::string, std::string> offered_;
  bool is_new_game_ = true;
};

Words read_command(SpecOptions& options) {
  const std::optional<std::string> program = options.take("cmd");
  if (!program) throw InputError("the ugi player needs a program, as in ugi:cmd=./engine");
  if (!is_runnable(*program)) {
    throw InputError(fmt::format(
        "{} {} is not a program that can be run; its arguments go in args=", options.label("cmd"),
        quote(*program)));
  }
  Words command{*program};
  std::istringstream arguments(options.take("args").value_or(""));
  for (std::string word; arguments >> std::quoted(word);) command.push_back(word);
  return command;
}

}  // namespace

PlayerSpec outside_player(PlayerName& name) {
  SpecOptions& options = name.options;
  EngineOptions engine;
  engine.command = read_command(options);
  engine.settings = options.take_all("option.");
  for (const auto& [key, value] : engine.settings) {
    if (printable(value) != value)
      throw InputError(options.label("option." + printable(key)) + " must be one line");
  }
  const std::optional<std::string> milliseconds = options.take("ms");
  if (const std::optional<std::string> nodes = options.take("nodes")) {
    if (milliseconds) throw InputError("the ugi player takes either ms= or nodes=");
    engine.go =
        fmt::format("go nodes {}", read_integer(options.label("nodes"), *nodes, 1, INT64_MAX));
  } else {
    const std::int64_t time =
        read_integer(options.label("ms"), milliseconds.value_or("100"), 1, 86'400'000);
    engine.go = fmt::format("go movetime {}", time);
    engine.thinking_seconds = static_cast<double>(time) / 1000;
  }
  engine.patience_seconds =
      read_number(options.label("timeout"), options.take("timeout").value_or("10"), 0.01, 86'400);
  engine.name = name.finish();
  return {.name = engine.name,
          .make = [engine](const Game&, const Resources&) -> PlayerFactory {
            return [engine] { return std::make_unique<OutsidePlayer>(engine); };
          },
          .is_outside_engine = true};
}

}  // namespace orbital
