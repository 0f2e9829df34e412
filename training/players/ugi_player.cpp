#include <algorithm>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "core/notation.hpp"
#include "core/support/input_error.hpp"
#include "core/support/text.hpp"
#include "training/players/engine_process.hpp"

namespace orbital {
namespace {

using Words = std::vector<std::string>;

struct UgiOptions {
  std::string go;
  double thinking_seconds = 0;
  /// `setoption` sends these values, which are keyed by their names in lower case.
  std::map<std::string, std::string> settings;
};

std::string position_command(const State& state) {
  const std::optional<std::string> start = given_start(state);
  const std::string command = start ? "position fen " + *start : "position startpos";
  return state.steps() == 0 ? command : command + " moves " + join(played_step_names(state), " ");
}

class UgiPlayer final : public Player {
 public:
  UgiPlayer(EngineCommand command, UgiOptions options, const Game& game)
      : engine_(std::move(command)), options_(std::move(options)) {
    engine_.start_if_needed([&] { set_up(game); });
  }

  void new_game(std::uint64_t /*seed*/) override { is_new_game_ = true; }

  Action choose(const State& state) override {
    engine_.start_if_needed([&] { set_up(state.game()); });
    if (std::exchange(is_new_game_, false)) send_and_wait("uginewgame");
    send_and_wait(position_command(state));
    engine_.send(options_.go);
    const Words answer = await("bestmove", options_.thinking_seconds);
    return engine_.legal_step(state, answer.size() > 1 ? answer[1] : "");
  }

 private:
  void set_up(const Game& game) {
    offered_.clear();
    engine_.send("ugi");
    await("ugiok");
    std::map<std::string, std::string> settings = options_.settings;
    if (offered_.contains("game")) settings.emplace("game", game.name());
    // Each thread of a tournament runs an engine of its own.
    if (offered_.contains("threads")) settings.emplace("threads", "1");
    for (const auto& [name, value] : settings)
      engine_.send(fmt::format("setoption name {} value {}", spelling_of(name), value));
    engine_.send("isready");
    await("readyok");
  }

  const std::string& spelling_of(const std::string& option) const {
    if (offered_.contains(option)) return offered_.at(option);
    Words names;
    for (const auto& [lower, name] : offered_) names.push_back(name);
    throw InputError(engine_.title() + " has no option " + quote(option) + "; " +
                     printable(suggestion(option, names)));
  }

  void send_and_wait(const std::string& line) {
    engine_.send(line);
    engine_.send("isready");
    await("readyok");
  }

  /// Returns the words of the next line that starts with `keyword`.
  Words await(const std::string& keyword, double extra_seconds = 0) {
    for (const Stopwatch clock;;) {
      Words words = split_words(engine_.receive("say " + keyword, clock, extra_seconds));
      if (!words.empty() && words[0] == keyword) return words;
      const auto type = std::ranges::find(words, "type");
      if (keyword == "ugiok" && type != words.end() && type - words.begin() > 2 &&
          words[0] == "option") {
        const std::string name = join({words.begin() + 2, type}, " ");
        offered_.emplace(lower_case(name), name);
      }
    }
  }

  EngineProcess engine_;
  UgiOptions options_;
  /// Maps each option's name in lower case to the engine's own spelling.
  std::map<std::string, std::string> offered_;
  bool is_new_game_ = true;
};

}  // namespace

OutsideEngine ugi_engine(PlayerName& name) {
  SpecOptions& options = name.options;
  UgiOptions ugi;
  ugi.settings = options.take_all("option.");
  for (const auto& [key, value] : ugi.settings) {
    if (printable(value) != value)
      throw InputError(options.label("option." + printable(key)) + " must be one line");
  }
  const auto milliseconds = options.integer("ms", 1, kMostMilliseconds);
  const auto nodes = options.integer("nodes", 1, INT64_MAX);
  if (milliseconds && nodes) throw InputError("the ugi player takes either ms= or nodes=");
  const std::int64_t time = nodes ? 0 : milliseconds.value_or(100);
  ugi.go = nodes ? fmt::format("go nodes {}", *nodes) : fmt::format("go movetime {}", time);
  ugi.thinking_seconds = static_cast<double>(time) / 1000;
  const EngineCommand command = EngineCommand::read(name, 10);
  const auto make = [command, ugi](const Game& game) -> PlayerFactory {
    return [command, ugi, &game] { return std::make_unique<UgiPlayer>(command, ugi, game); };
  };
  return {command.words, make};
}

}  // namespace orbital
