#include <fmt/format.h>

#include "tools/cli/common_options.hpp"
#include "tools/terminal/views.hpp"
#include "training/play_itself.hpp"

namespace orbital {

ExitStatus selfplay_command(Arguments& arguments) {
  SelfPlayRequest request;
  arguments.describe(
      "selfplay mcts:sims=200 --game atoms:sacrifice=true --games 100 --out games.jsonl",
      players_help());
  arguments.required("PLAYER", request.player, "Who plays");
  arguments.integer("--games", request.games, {1, 1'000'000'000}, "How many games (default 100)");
  arguments.text("--out", "FILE", request.out, "Write the games as JSON Lines, or to FILE.sgf");
  arguments.flag("--targets", request.with_targets,
                 "Add each step's search policy and value to them");
  declare_position(arguments, request.position);
  declare_long_job(arguments, request);
  const bool json = parse_with_json(arguments);

  return print_result(play_itself(request), json, [](const SelfPlayResult& result) {
    return fmt::format(
        "{} games of {}, {} of them different, in {:.1f} s, {:.0f} simulations a second\n\n{}",
        result.summary.results.games(), result.game->name(), result.summary.distinct.size(),
        result.seconds, result.simulations_per_second(), summary_view(result.summary));
  });
}

}  // namespace orbital
