#include "core/registry.hpp"
#include "tools/cli/common_options.hpp"
#include "tools/protocols/gtp_engine.hpp"
#include "tools/protocols/ugi_engine.hpp"

namespace orbital {

ExitStatus engine_command(Arguments& arguments) {
  bool speaks_gtp = false;
  std::string player = "best";
  PositionRequest position;
  Compute compute;
  arguments.describe("engine runs/neutron", players_help());
  arguments.optional("PLAYER", player, "Who plays (default best)");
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
    speak_gtp(player, game != nullptr ? *game : find_game("go"), compute, LineReader("-"));
  } else {
    speak_ugi(player, game, compute, LineReader("-"));
  }
  return Done;
}

}  // namespace orbital
