#include <fmt/format.h>

#include "tools/cli/common_options.hpp"
#include "tools/terminal/progress.hpp"
#include "tools/terminal/standings.hpp"
#include "training/play_itself.hpp"

namespace orbital {
namespace {

class SelfPlayCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.describe(
        "Let a player play itself, and sum up how the rules play",
        "selfplay mcts:sims=200 --game atoms:sacrifice=true --games 100 --out games.jsonl",
        players_help());
    arguments.positional("PLAYER", Arguments::Count::One, "Who plays",
                         Arguments::store_in(request_.player));
    arguments.integer("--games", request_.games, {1, 1'000'000'000},
                      "How many games (default 100)");
    arguments.text("--out", "FILE", request_.out, "Write the games as JSON Lines, or to FILE.sgf");
    arguments.flag("--targets", request_.with_targets,
                   "Add each step's search policy and value to them");
    declare_position(arguments, request_.position);
    declare_compute(arguments, request_.compute);
    declare_json(arguments, json_);
  }

  ExitStatus run() override {
    ProgressBar bar;
    request_.on_progress = bar.reporter();
    return print_result(play_itself(request_), json_, [](const SelfPlayResult& result) {
      return fmt::format(
          "{} games of {}, {} of them different, in {:.1f} s, {:.0f} simulations a second\n\n{}",
          result.summary.results.games(), result.game->name(), result.summary.distinct.size(),
          result.seconds, result.simulations_per_second(), summary_view(result.summary));
    });
  }

 private:
  SelfPlayRequest request_;
  bool json_ = false;
};

}  // namespace

CommandPointer selfplay_command() { return std::make_unique<SelfPlayCommand>(); }

}  // namespace orbital
