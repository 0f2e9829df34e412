#include <fmt/format.h>

#include "tools/cli/common_options.hpp"
#include "tools/terminal/progress.hpp"
#include "tools/terminal/standings.hpp"
#include "training/play_itself.hpp"

namespace orbital {

ExitStatus selfplay_command(Arguments& arguments) {
  SelfPlayRequest request;
  arguments.describe(
      "selfplay mcts:sims=200 --game atoms:sacrifice=true --games 100 --out games.jsonl",
      players_help());
  arguments.positional("PLAYER", Arguments::Count::One, "Who plays",
                       Arguments::store_in(request.player));
  arguments.integer("--games", request.games, {1, 1'000'000'000}, "How many games (default 100)");
  arguments.text("--out", "FILE", request.out, "Write the games as JSON Lines, or to FILE.sgf");
  arguments.flag("--targets", request.with_targets,
                 "Add each step's search policy and value to them");
  declare_position(arguments, request.position);
  declare_compute(arguments, request.compute);
  const bool json = parse_with_json(arguments);

  ProgressBar bar;
  request.on_progress = bar.reporter();
  return print_result(play_itself(request), json, [](const SelfPlayResult& result) {
    return fmt::format(
        "{} games of {}, {} of them different, in {:.1f} s, {:.0f} simulations a second\n\n{}",
        result.summary.results.games(), result.game->name(), result.summary.distinct.size(),
        result.seconds, result.simulations_per_second(), summary_view(result.summary));
  });
}

}  // namespace orbital
