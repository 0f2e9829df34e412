#include "core/notation.hpp"
#include "tools/cli/common_options.hpp"
#include "tools/terminal/terminal_game.hpp"

namespace orbital {

ExitStatus play_command(Arguments& arguments) {
  PlayRequest request;
  arguments.describe("play --game neutron --side black --out games.jsonl", players_help());
  arguments.optional("PLAYER", request.opponent, "Your opponent (default best)");
  arguments.option("--side", "white|black", "Your side (default: the one that moves first)",
                   [&](const std::string& value) { request.side = read_side("--side", value); });
  arguments.text("--out", "FILE", request.out,
                 "Add the game's record to this file, and keep it up to date");
  declare_position(arguments, request.position);
  declare_compute(arguments, request.compute);
  arguments.parse();
  play_in_terminal(request);
  return Done;
}

}  // namespace orbital
