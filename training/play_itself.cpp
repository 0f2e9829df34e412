#include "training/play_itself.hpp"

#include "core/records/record_files.hpp"
#include "core/support/log.hpp"
#include "core/support/output_file.hpp"
#include "core/support/stopwatch.hpp"
#include "training/arena/game_under_way.hpp"

namespace orbital {
namespace {

using Targets = std::vector<std::optional<SearchTarget>>;

/// The steps that `--moves` gave have no targets.
Targets targets_of(const SelfPlayGame& game) {
  Targets targets(game.state.steps());
  State state = game.state;
  for (std::size_t left = game.targets.size(); left > 0; --left) {
    const StepTargets& step = game.targets[left - 1];
    state.undo();
    SearchTarget& target = targets[state.steps()].emplace(SearchTarget{step.policy});
    if (step.value) target.wdl = for_mover(*step.value, state.to_move());
  }
  return targets;
}

/// Runs on the thread that played the game.
using OnGame = std::function<void(std::int64_t number, PlayedGame, Targets)>;

void play_games(const SelfPlayRequest& request, const PlayerSpec& player, const State& start,
                const OnGame& on_game) {
  const Compute& compute = request.compute;
  if (has_fixed_budget(player)) {
    self_play(start, noisy_setup(player, start.game(), compute.on_every_thread()),
              {request.games, compute.seed(), compute.threads},
              [&](std::int64_t number, SelfPlayGame game) {
                Targets targets = request.with_targets ? targets_of(game) : Targets();
                const Result result = *game.state.result();
                on_game(number, {std::move(game.state), result, game.simulations},
                        std::move(targets));
              });
    return;
  }
  if (request.with_targets)
    throw InputError("--targets needs a search of fixed size: a model or mcts, with sims above 0");
  const PlayerFactory create = player_factory(player, start.game(), compute.on_every_thread());
  std::vector<std::unique_ptr<Player>> players(compute.threads);
  run_jobs(request.games, compute.threads, [&](std::int64_t number, int worker) {
    if (!players[worker]) players[worker] = create();
    GameUnderWay game(start, *players[worker], *players[worker],
                      derive_seed(compute.seed(), number),
                      derive_seed(dice_seed(compute.seed()), number));
    game.advance();
    on_game(number, game.take_game(), {});
  });
}

}  // namespace

Json SelfPlayResult::json() const {
  Json json{{"game", game->name()},
            {"distinct_games", summary.distinct.size()},
            {"simulations", simulations},
            {"seconds", seconds},
            {"simulations_per_second", simulations_per_second()}};
  json.update(summary.json());
  return json;
}

SelfPlayResult play_itself(const SelfPlayRequest& request) {
  const State start = request.position.unfinished_state(own_game(request.player));
  const PlayerSpec player =
      with_randomness(resolve(request.player, &start.game(), request.compute));
  const std::string file = request.out.value_or("");
  expect_recordable(file, start);
  if (request.with_targets && is_sgf(file))
    throw InputError("SGF has no place for --targets; write JSON Lines");
  if (request.with_targets && !request.out) warn("--targets are written only with --out");
  const auto output =
      text_output(request.out, {player.model_file(), request.position.record.value_or("")});

  SelfPlayResult result{&start.game()};
  ProgressCounter progress(request.on_progress, request.games, "games");
  InOrder<std::pair<PlayedGame, std::string>> in_order(
      [&](std::pair<PlayedGame, std::string> game) {
        auto& [played, line] = game;
        if (output) output->write_line(line);
        result.simulations += played.simulations;
        result.summary.add(std::move(played.state), played.result, start.steps());
        progress.add();
      });
  const Stopwatch clock;
  play_games(request, player, start, [&](std::int64_t number, PlayedGame played, Targets targets) {
    std::string line;
    if (output) {
      GameRecord record{.state = played.state,
                        .players = {player.name, player.name},
                        .targets = std::move(targets)};
      record.set_result(played.result);
      line = record_line(file, record);
    }
    in_order.put(number, {std::move(played), std::move(line)});
  });
  result.seconds = clock.seconds();
  return result;
}

SampledGames sample_games(const PlayerChoice& player, const Game& game,
                          const std::vector<Override>& overrides, const Compute& compute) {
  Config config;
  config.selfplay = {.games = 100, .opening_steps = 0, .explore = 0};
  config.learner.lambda = 1;
  const SelfPlaySettings& settings = config.selfplay;
  PlayerSpec spec = resolve(player, &game, compute);
  for (const std::string& key : apply_overrides(config, overrides)) {
    if (!key.starts_with("selfplay.") && key != "learner.lambda")
      throw InputError(key + " has no effect on self-play");
    if (config.automatic.contains(key)) throw InputError(key + " can be auto only in a run");
    if (!spec.is<TreeSearch>()) break;
    if (key == "selfplay.sims") spec.search().simulations = settings.sims;
    if (key == "selfplay.backend") spec.search().backend = settings.backend;
  }
  spec = with_randomness(std::move(spec));
  if (!has_fixed_budget(spec))
    throw InputError("selfplay needs a search of fixed size: a network or mcts, with sims above 0");
  if (State(game).finished()) throw InputError("the game is over at its start");
  return play_for_samples(game, selfplay_setup(settings, spec, game, compute.on_every_thread()),
                          selfplay_plan(settings, compute.seed(), compute.threads),
                          config.learner.lambda);
}

}  // namespace orbital
