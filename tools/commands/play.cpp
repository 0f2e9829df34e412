#include "tools/cli/common_options.hpp"
#include "tools/terminal/terminal_game.hpp"
#include "training/arena/resolve.hpp"
#include "training/players/analysts.hpp"

namespace orbital {
namespace {

/// Hints should be good however weak the opponent is set.
PlayerSpec adviser(const PlayerSpec& opponent) {
  PlayerSpec spec = opponent.model() ? opponent : rollout_player();
  spec.search()->simulations = 10'000;

  return spec;
}

}  // namespace

ExitStatus play_command(Arguments& arguments) {
  std::string player = "best";
  std::optional<Side> side;
  std::optional<std::string> file;
  PositionRequest position;
  Compute compute;
  arguments.describe("play --game neutron --side black --out games.jsonl", players_help());
  arguments.positional("PLAYER", Arguments::Count::Optional, "Your opponent (default best)",
                       Arguments::store_in(player));
  arguments.option(
      "--side", "white|black", "Your side (default: the one that moves first)",
      [&](const std::string& value) {
        side = static_cast<Side>(read_choice("--side", value, {"white", "black", "w", "b"}) % 2);
      });
  arguments.text("--out", "FILE", file,
                 "Add the game's record to this file, and keep it up to date");
  declare_position(arguments, position);
  declare_compute(arguments, compute);
  arguments.parse();

  const State start = position.unfinished_state(own_game(player));
  const PlayerSpec spec = resolve(player, &start.game(), compute);

  const Resources each = compute.resources(1, 2);
  std::unique_ptr<Player> opponent = player_factory(spec, start.game(), each)();
  opponent->new_game(compute.seed());
  TerminalGame game(
      start, side.value_or(first_mover(start.game())), std::move(opponent), spec.name,
      analyst_factory(adviser(spec), start.game(), each, compute.seed())(compute.threads));
  if (file) game.save_to(*file);
  game.play();
  return Done;
}

}  // namespace orbital
