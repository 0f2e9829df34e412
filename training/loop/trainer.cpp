#include "training/loop/trainer.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "core/registry.hpp"
#include "core/support/log.hpp"
#include "core/support/machine.hpp"
#include "nn/checkpoint.hpp"
#include "nn/inference/int8/backend.hpp"
#include "training/config/automatic.hpp"
#include "training/config/config_file.hpp"
#include "training/loop/device_comparison.hpp"
#include "training/loop/generations.hpp"
#include "training/loop/memory_limit.hpp"
#include "training/loop/network_trial.hpp"
#include "training/loop/provenance.hpp"
#include "training/loop/stages.hpp"
#include "training/players/player_name.hpp"
#include "training/report/run_report.hpp"
#include "training/run/run_folder.hpp"

namespace orbital {
namespace {

std::uint64_t init_checksum(const TrainOptions& options) {
  return options.init ? model_checksum(*options.init) : 0;
}

Snapshot first_snapshot(const Config& config, const TrainOptions& options,
                        std::optional<Model> users_network) {
  const Game& game = find_game(config.game);
  if (users_network) return {{}, std::move(*users_network), ReplayWindow(game)};
  NetworkSize size = config.network;
  if (config.growth > 0) size.blocks /= 2;
  Model model = options.init ? *options.init
                             : random_model(game, size, derive_seed(config.seed, Purpose::Weights),
                                            Initial::ForTraining);
  model.game = &game;
  if (!options.init) calibrate_on_random_games(model, config.seed, options.compute.threads);
  RunState state;
  state.init_checksum = init_checksum(options);
  return {std::move(state), std::move(model), ReplayWindow(game)};
}

/// Chooses anew if a trial prefers another kind of network than the rule did.
Config after_trial(const Config& chosen, Config asked, const TrainOptions& options) {
  const std::optional<NetworkKind> kind = best_kind_by_trial(asked, options.compute);
  if (!kind || kind == chosen.network.kind) return chosen;
  asked.network.kind = *kind;
  asked.automatic.erase("network.kind");
  return with_choices(asked, options.compute.threads * options.team->share().ranks);
}

/// Throws FolderTaken if the run was trained by another learner.
void restore_learner(const TrainOptions& options, const Snapshot& run, bool is_finished) {
  const RunPaths paths(options.folder);
  if (run.state.generation > 0 && run.state.user_learner.empty() != !options.learner) {
    throw FolderTaken(paths, options.learner
                                 ? "a run of the built-in learner"
                                 : "a run with a network, a loss or an optimizer from Python, "
                                   "which only orbital.train with the same ones can resume");
  }
  if (!options.learner) return;
  try {
    options.learner->restore(run.model, run.state.user_learner,
                             options.allows_new_loss && !is_finished);
  } catch (const InputError& difference) {
    throw FolderTaken(paths, std::string("a run with ") + difference.what());
  }
}

/// Games under other rules or another evaluation set cannot be rated with the new ones.
void drop_outdated_games(Snapshot& run, const Game& game, const EvaluationSet& evaluation_set) {
  RunState& state = run.state;
  const std::uint64_t rules = rules_checksum(game);
  const std::uint64_t measures = evaluation_set.checksum();
  if (state.rules_checksum.value_or(rules) != rules) {
    note("the rules have changed: the run keeps its weights, but not its earlier games or ratings");
    run.replay = ReplayWindow(game);
    state.tallies.clear();
  } else if (state.evaluation_checksum != 0 && state.evaluation_checksum != measures) {
    note("a baseline, the openings or the suite have changed, so the run's ratings start anew");
    state.tallies.clear();
  }
  state.rules_checksum = rules;
  state.evaluation_checksum = measures;
}

}  // namespace

Json TrainResult::json() const {
  return {{"run", folder.string()},
          {"generations", generations},
          {"best", RunPaths(folder).best().string()},
          {"best_generation", best_generation},
          {"seconds", seconds}};
}

void expect_known_players(const Config& config) {
  for (const std::string& player : config.evaluation.baselines) check_player_name(player);
}

TrainResult train(const Config& asked, const TrainOptions& options) {
  Stopwatch clock;
  expect_trainable(asked);
  if (!options.allows_programs) expect_no_programs(asked.evaluation);
  const Game& game = find_game(asked.game);
  const int ranks = options.team->share().ranks;
  const Processor processor = processor_of(options.compute.device);
  Config config =
      config_for_run(RunPaths(options.folder), asked, options.compute.threads * ranks, processor);
  expect_trainable(config);
  const EvaluationSet evaluation_set =
      EvaluationSet::load(config.evaluation, game, options.compute);
  if (const auto free_bytes = free_memory())
    expect_fits_in_memory(config, options.compute.threads, *free_bytes);
  // A wrong ORBITAL_KERNEL and rules that throw are refused before anything is written.
  int8::chosen_kernel();
  rules_checksum(game);
  std::optional<Model> users_network;
  if (options.learner) {
    users_network = options.learner->begin(config, options.compute);
    clock.lap();  // Preparing a user's network is no part of its training.
  } else if (processor == Processor::Gpu) {
    expect_sound_device(config, options.compute);
  }
  RunFolder folder(options.folder, asked);
  if (!options.accepts_new_rules) expect_same_rules(folder.paths(), game);
  std::optional<Snapshot> resumed = folder.load();
  if (resumed && options.init && resumed->state.init_checksum != init_checksum(options)) {
    throw FolderTaken(folder.paths(), "a run that did not start from these --init weights");
  }
  double trial_cpu_seconds = -process_cpu_seconds();
  if (!resumed && !users_network && processor == Processor::Cpu)
    config = after_trial(config, asked, options);
  trial_cpu_seconds += process_cpu_seconds();
  Snapshot run =
      resumed ? std::move(*resumed) : first_snapshot(config, options, std::move(users_network));
  if (!resumed) run.state.cpu_seconds = trial_cpu_seconds;
  const int first_generation = run.state.generation;
  Budget budget(config.budget, config.evaluation, run.state, clock);
  restore_learner(options, run, budget.is_spent());
  if (!budget.is_spent()) {
    if (!resumed) run.state.automatic = asked.automatic;
    std::erase_if(run.state.automatic,
                  [&](const std::string& key) { return !asked.automatic.contains(key); });
    Config shown = asked;
    if (run.model.graph) shown.fix_network(config.network);
    if (!run.state.automatic.empty()) note(describe_choices(shown, config));
    run.state.earlier_budgets = budgets_before(folder.paths(), config.budget);
    folder.write_config(config);
    run.state.config = config_yaml(config);
    record_start(folder.paths(), config, options.compute, ranks, options.command,
                 options.learner.get());
    drop_outdated_games(run, game, evaluation_set);
  }
  folder.roll_back_to(run.state);
  RunReport report(folder.paths(), budget.is_spent() ? run_config(folder.paths()) : config);
  if (!budget.is_spent()) {
    if (first_generation > 0) note(fmt::format("resuming after generation {}", first_generation));
    report.write_page(false);
    run_generations(config, options, run, folder, budget, evaluation_set, [&](const Json& metrics) {
      report.add(metrics);
      options.on_generation(metrics);
    });
  }
  report.write_page(true);
  return {options.folder, run.state.generation, first_generation, run.state.best_generation,
          run.state.seconds};
}

void help_train(Team& team, const Compute& compute) {
  SharedLearning learning(team, compute);
  bool trusts_device = processor_of(compute.device) == Processor::Cpu;
  team.follow([&](const Task& task) {
    if (!std::exchange(trusts_device, true)) expect_sound_device(task.config, compute);
    using enum Task::Work;
    if (task.work == SelfPlay) return answer_selfplay(task, team.share(), compute);
    if (task.work == Openings) return answer_openings(task, team.share(), compute);
    if (task.work == Evaluation) return answer_evaluation(task, team.share(), compute);
    learning.follow(task);
    return Json();
  });
}

}  // namespace orbital
