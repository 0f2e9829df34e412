#include "core/registry.hpp"
#include "core/support/input_error.hpp"
#include "core/support/line_reader.hpp"
#include "tools/cli/common_options.hpp"
#include "tools/protocols/gtp_engine.hpp"
#include "tools/protocols/ugi_engine.hpp"

namespace orbital {
namespace {

class EngineCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.describe(
        "Speak the Universal Game Interface, or the Go Text Protocol, on standard input and output",
        "engine runs/neutron", players_help());
    arguments.positional("PLAYER", Arguments::Count::Optional, "Who plays (default best)",
                         Arguments::store_in(player_));
    arguments.option("--protocol", "ugi|gtp",
                     "Which one (default ugi). With gtp, the game is go by default",
                     [this](const std::string& value) {
                       speaks_gtp_ = read_choice("--protocol", value, {"ugi", "gtp"}) == 1;
                     });
    declare_game(arguments, position_.game_name);
    declare_compute(arguments, compute_);
  }

  ExitStatus run() override {
    const Game* game = position_.game_or(own_game(player_));
    if (speaks_gtp_) {
      GtpEngine engine(player_, game != nullptr ? *game : find_game("go"), compute_);
      read_lines(
          [&](const std::string& line) {
            print(engine.answer(line));
            return !engine.has_quit();
          },
          [](const std::string& cause) { print("? " + cause + "\n\n"); });
    } else {
      UgiEngine engine(player_, game, compute_);
      read_lines([&](const std::string& line) { return engine.handle(line); }, UgiEngine::inform);
    }
    return Done;
  }

 private:
  static void read_lines(const std::function<bool(const std::string&)>& handle,
                         void (*refuse)(const std::string&)) {
    for (LineReader input("-");;) {
      try {
        const auto line = input.next();
        if (!line || !handle(line->text)) return;
      } catch (const InputError& error) {
        refuse(error.what());
      }
    }
  }

  bool speaks_gtp_ = false;
  std::string player_ = "best";
  PositionRequest position_;
  Compute compute_;
};

}  // namespace

CommandPointer engine_command() { return std::make_unique<EngineCommand>(); }

}  // namespace orbital
