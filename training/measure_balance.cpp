#include "training/measure_balance.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>

#include <fmt/format.h>

#include "core/playout.hpp"
#include "core/registry.hpp"
#include "core/support/line_reader.hpp"
#include "core/support/log.hpp"
#include "core/support/parallel.hpp"
#include "search/solver/solver.hpp"
#include "search/solver/table.hpp"
#include "training/config/config_file.hpp"
#include "training/run/run_identity.hpp"
#include "training/run/run_paths.hpp"
#include "training/selfplay/sampled_games.hpp"

namespace orbital {
namespace {

constexpr int kSimulations = 32;
constexpr int kLastSimulations = 128;

/// Picks the checkpoints nearest to a sixth, a half and the whole of the run.
std::vector<BalanceStage> stages_of(const RunPaths& run, int generations) {
  std::map<int, double> seconds;
  for_each_line(run.metrics().string(), [&](const std::string& line) {
    const Json metrics = parse_json(line);
    seconds[metrics.at("generation")] = metrics.value("seconds", 0.0);
  });
  const std::vector<int> kept = run.checkpoints().generations();
  std::vector<BalanceStage> stages(1);
  const auto add = [&](int generation, int simulations) {
    stages.push_back({generation, seconds[generation] / 60, simulations});
  };
  for (const int parts : {6, 2, 1}) {
    const int nearest = std::ranges::min(
        kept, {}, [&](int generation) { return std::abs(parts * generation - generations); });
    if (nearest > stages.back().generation) add(nearest, kSimulations);
  }
  add(generations, kLastSimulations);
  return stages;
}

PlaySummary play_at_random(const Game& game, const SelfPlayPlan& plan) {
  PlaySummary summary;
  for (std::int64_t number = 0; number < plan.games; ++number) {
    throw_if_cancelled();
    Random random(derive_seed(plan.seed, number));
    State state(game);
    play_out(state, random);
    summary.add(state, *state.result());
  }
  return summary;
}

PlaySummary play_checkpoint(const Game& game, const BalanceStage& stage, const SelfPlayPlan& plan,
                            const TrainOptions& options) {
  const PlayerSpec player =
      model_player({load_model(RunPaths(options.folder).checkpoints()[stage.generation])},
                   {.simulations = stage.simulations});

  PlaySummary summary;
  InOrder<State> in_order([&](const State& state) {
    summary.add(state, *state.result());
    options.on_progress(summary.steps.weight / static_cast<double>(plan.games), "games");
  });
  self_play(State(game),
            noisy_setup(with_randomness(player), game, options.compute.on_every_thread()), plan,
            [&](std::int64_t number, SelfPlayGame played) {
              in_order.put(number, std::move(played.state));
            });
  return summary;
}

std::optional<int> exact_value(const Game& game, const SolverLimits& limits) {
  const bool lacks_table = uses_table(game) && !find_table(game);
  try {
    return (lacks_table ? make_general_solver(game, limits) : make_solver(game, limits))
        ->value(State(game));
  } catch (const Unsolved&) {
    return std::nullopt;
  }
}

/// Returns the game's own config, with only enough evaluation to keep checkpoints along the run.
Config balance_config(const Game& game) {
  Config config = config_for(game);
  config.budget = {.minutes = 1};
  config.evaluation = {
      .share = 0.05, .games = 40, .baselines = {}, .openings = "random", .suite = "none"};
  return config;
}

/// Trains what is not finished yet, and lets each stage play itself.
Balance study_balance(const Config& config, const TrainOptions& options,
                      const BalanceRequest& request) {
  const Game& game = find_game(config.game);
  const int threads = options.compute.threads;
  Balance balance{
      .game = &game,
      .exact_value = exact_value(game, {.memory_bytes = options.compute.resources(1).memory_bytes,
                                        .seconds = request.solver_seconds,
                                        .threads = threads})};
  balance.stages = stages_of(RunPaths(options.folder), train(config, options).generations);
  for (BalanceStage& stage : balance.stages) {
    const SelfPlayPlan games{
        request.games_each, derive_seed(config.seed, stage.generation, stage.simulations), threads};
    stage.play = stage.generation == 0 ? play_at_random(game, games)
                                       : play_checkpoint(game, stage, games, options);
  }
  return balance;
}

}  // namespace

Json BalanceResult::json() const {
  Json json{{"report", report.string()}};
  for (const Balance& balance : variants) json["variants"].push_back(balance_json(balance));
  return json;
}

BalanceResult measure_balance(const BalanceRequest& request) {
  if (request.games.empty()) throw InputError("name at least one game, such as neutron:size=7");
  std::vector<PlannedRun> runs;
  std::set<std::string> games;
  std::set<std::string> overridden;
  for (const std::string& name : request.games) {
    Config config = balance_config(find_game(name));
    overridden = apply_overrides(config, request.overrides, request.compute.given_seed);
    if (overridden.contains("game")) throw InputError("name each game by itself, without game=");
    if (!games.insert(config.game).second) throw InputError(quote(config.game) + " is named twice");
    expect_trainable(config);
    runs.push_back({RunPaths(request.folder() / folder_name_for(config.game)), config});
  }
  expect_comparable(runs);

  BalanceResult result{request.folder() / "balance.html"};
  for (const PlannedRun& run : runs) {
    note(fmt::format("game {} of {}: {}", result.variants.size() + 1, runs.size(),
                     printable(run.config.game)));
    TrainOptions options{request, run.paths.folder()};
    options.allows_programs |= overridden.contains("evaluation.baselines");
    result.variants.push_back(study_balance(run.config, options, request));
  }
  write_file_atomically(result.report, balance_page(result.variants));
  return result;
}

}  // namespace orbital
