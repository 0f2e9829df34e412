#include "training/selfplay/selfplay.hpp"

#include <fmt/format.h>

#include "core/records/record_files.hpp"
#include "core/support/input_error.hpp"
#include "core/support/log.hpp"
#include "core/support/output_file.hpp"
#include "core/support/stopwatch.hpp"
#include "tools/cli/common_options.hpp"
#include "tools/terminal/analysis_view.hpp"
#include "tools/terminal/output.hpp"
#include "tools/terminal/progress.hpp"
#include "tools/terminal/standings.hpp"
#include "training/arena/best_model.hpp"
#include "training/arena/match.hpp"
#include "training/selfplay/sampled_games.hpp"

namespace orbital {
namespace {

using Targets = std::vector<std::optional<SearchTarget>>;

/// The steps that `--moves` gave have none.
Targets targets_of(const SelfPlayGame& game) {
  Targets targets(game.state.steps());
  State state = game.state;
  for (auto step = game.targets.rbegin(); step != game.targets.rend(); ++step) {
    state.undo();
    SearchTarget& target = targets[state.steps()].emplace(SearchTarget{step->policy});
    if (step->value) target.wdl = for_mover(*step->value, state.to_move());
  }
  return targets;
}

class SelfPlay final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.describe(
        "Let a player play itself, and sum up how the rules play",
        "selfplay mcts:sims=200 --game atoms:sacrifice=true --games 100 --out games.jsonl",
        players_help());
    arguments.positional("PLAYER", Arguments::Count::One, "Who plays",
                         Arguments::store_in(player_));
    arguments.integer("--games", games_, 1, 1'000'000'000, "How many games (default 100)");
    arguments.text("--out", "FILE", file_, "Write the games as JSON Lines, or to FILE.sgf");
    arguments.flag("--targets", with_targets_, "Add each step's search policy and value to them");
    position_.declare(arguments);
    compute_.declare(arguments);
    declare_json(arguments, json_);
  }

  ExitStatus run() override {
    const PlayerSpec player = parse_player(player_);
    const State start = position_.unfinished_state(player.own_game());
    const PlayerSpec spec = varied(ready_to_play(player, start.game(), compute_.for_a_match()));
    const Play play = prepare(spec, start);
    expect_recordable(file_.value_or(""), start);
    if (with_targets_ && file_ && is_sgf(*file_))
      throw InputError("SGF has no place for --targets; write JSON Lines");
    const auto writer = text_output(file_, {spec.model_file, position_.record.value_or("")});
    if (with_targets_ && !writer) warn("--targets are written only with --out");

    ProgressBar bar;
    InOrder<Finished> in_order([&](Finished game) {
      if (writer) writer->write_line(game.record);
      simulations_ += game.played.simulations;
      summary_.add(std::move(game.played.state), game.played.result, start.steps());
      bar.count(games_, "games");
    });
    const Stopwatch clock;
    play([&](std::int64_t number, PlayedGame played, Targets targets) {
      std::string line;
      if (writer) {
        GameRecord record{played.state, {spec.name, spec.name}};
        record.set_result(played.result);
        record.targets = std::move(targets);

        line = record_line(*file_, record);
      }
      in_order.put(number, {std::move(played), std::move(line)});
    });
    report(start.game(), clock.seconds());
    return Done;
  }

 private:
  struct Finished {
    PlayedGame played;
    std::string record;
  };
  using Sink = std::function<void(std::int64_t number, PlayedGame, Targets)>;
  using Play = std::function<void(const Sink&)>;

  Play prepare(const PlayerSpec& spec, const State& start) const {
    const Resources resources = compute_.resources(compute_.threads);
    if (has_fixed_budget(spec)) {
      return [this, setup = noisy_setup(spec, start.game(), resources), &start](const Sink& sink) {
        self_play(start, setup, {games_, compute_.seed(), compute_.threads},
                  [&](std::int64_t number, SelfPlayGame game) {
                    const Targets targets = with_targets_ && file_ ? targets_of(game) : Targets();
                    const Result result = *game.state.result();
                    sink(number, {std::move(game.state), result, game.simulations}, targets);
                  });
      };
    }
    if (with_targets_)
      throw InputError(
          "--targets needs a search of fixed size: a model or mcts, with sims above 0");
    return
        [this, create = player_factory(spec, start.game(), resources), &start](const Sink& sink) {
          std::vector<std::unique_ptr<Player>> players(compute_.threads);
          run_jobs(games_, compute_.threads, [&](std::int64_t number, int worker) {
            if (!players[worker]) players[worker] = create();
            Player& both = *players[worker];
            sink(number, play_game(start, both, both, derive_seed(compute_.seed(), number)), {});
          });
        };
  }

  void report(const Game& game, double seconds) const {
    const double speed = static_cast<double>(simulations_) / seconds;
    if (json_) {
      Json json{{"game", game.name()},
                {"distinct_games", summary_.distinct.size()},
                {"simulations", simulations_},
                {"seconds", seconds},
                {"simulations_per_second", speed}};
      json.update(summary_json(summary_));
      print_line(json_line(json));
    } else {
      print(fmt::format(
          "{} games of {}, {} of them different, in {:.1f} s, {:.0f} simulations a second\n\n{}",
          games_, game.name(), summary_.distinct.size(), seconds, speed, summary_view(summary_)));
    }
  }

  std::string player_;
  std::int64_t games_ = 100;
  std::optional<std::string> file_;
  bool with_targets_ = false;
  PositionOptions position_;
  ComputeOptions compute_;
  bool json_ = false;
  PlaySummary summary_;
  std::int64_t simulations_ = 0;
};

}  // namespace

CommandPointer selfplay_command() { return std::make_unique<SelfPlay>(); }

}  // namespace orbital
