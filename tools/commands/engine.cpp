#include "core/registry.hpp"
#include "core/support/input_error.hpp"
#include "core/support/line_reader.hpp"
#include "tools/cli/common_options.hpp"
#include "tools/protocols/gtp_engine.hpp"
#include "tools/protocols/ugi_engine.hpp"

namespace orbital {
namespace {

void read_lines(const std::function<bool(const std::string&)>& handle,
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

}  // namespace

ExitStatus engine_command(Arguments& arguments) {
  bool speaks_gtp = false;
  std::string player = "best";
  PositionRequest position;
  Compute compute;
  arguments.describe("engine runs/neutron", players_help());
  arguments.positional("PLAYER", Arguments::Count::Optional, "Who plays (default best)",
                       Arguments::store_in(player));
  arguments.option("--protocol", "ugi|gtp",
                   "Which one (default ugi). With gtp, the game is go by default",
                   [&](const std::string& value) {
                     speaks_gtp = read_choice("--protocol", value, {"ugi", "gtp"}) == 1;
                   });
  declare_game(arguments, position.game_name);
  declare_compute(arguments, compute);
  arguments.parse();

  const Game* game = position.game_or(own_game(player));
  if (speaks_gtp) {
    GtpEngine engine(player, game != nullptr ? *game : find_game("go"), compute);
    read_lines(
        [&](const std::string& line) {
          print(engine.answer(line));
          return !engine.has_quit();
        },
        [](const std::string& cause) { print("? " + cause + "\n\n"); });
  } else {
    UgiEngine engine(player, game, compute);
    read_lines([&](const std::string& line) { return engine.handle(line); }, UgiEngine::inform);
  }
  return Done;
}

}  // namespace orbital
