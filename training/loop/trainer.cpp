#include "training/loop/trainer.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/registry.hpp"
#include "core/support/log.hpp"
#include "core/support/machine.hpp"
#include "nn/checkpoint.hpp"
#include "nn/inference/int8/backend.hpp"
#include "training/config/automatic.hpp"
#include "training/config/config_file.hpp"
#include "training/loop/budget.hpp"
#include "training/loop/learner_settings.hpp"
#include "training/loop/memory_limit.hpp"
#include "training/loop/provenance.hpp"
#include "training/loop/stages.hpp"
#include "training/players/player_name.hpp"
#include "training/report/run_report.hpp"
#include "training/run/run_folder.hpp"

namespace orbital {
namespace {

/// These values enter derived seeds, so changing one changes every run.
enum class Purpose { Weights, SelfPlay, Batches, Calibration, Evaluation, Growth };

constexpr int kMetricsVersion = 1;
/// Early games are poor, so the window holds only this fraction of all positions so far.
constexpr double kWindowShare = 0.3;
/// The last gain says whether a run still improves, and this many games give it to about 20 Elo.
constexpr int kLastGainGames = 1200;

std::uint64_t init_checksum(const TrainOptions& options) {
  return options.init ? model_checksum(*options.init) : 0;
}

Snapshot first_snapshot(const Config& config, const TrainOptions& options) {
  const Game& game = find_game(config.game);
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

/// In each generation the trainer plays with frozen weights, learns, may evaluate, and commits.
class Trainer {
 public:
  Trainer(const Config& config, const TrainOptions& options, Snapshot& run, RunFolder& folder,
          Budget& budget, const EvaluationSet& evaluation_set)
      : config_(config),
        options_(options),
        run_(run),
        folder_(folder),
        budget_(budget),
        evaluation_set_(evaluation_set),
        first_model_(run.state.generation == 0 ? std::make_shared<Model>(run.model) : nullptr),
        learning_(*options.team, options.compute) {}

  /// Returns the generation's metrics, once it is safe on disk.
  const Json& run_generation() {
    RunState& state = run_.state;
    metrics_ = {{"version", kMetricsVersion}, {"generation", state.generation + 1}};
    Stopwatch stage;
    const std::int64_t simulations = play();
    const double selfplay_seconds = stage.lap();
    learn();
    const double learning_seconds = stage.lap();
    ++state.generation;
    budget_.end_training(selfplay_seconds, learning_seconds, simulations);
    if (budget_.is_evaluation_due()) evaluate(stage);

    budget_.record_time(options_.compute.threads);
    metrics_.update({{"best", state.best_generation},
                     {"selfplay_seconds", selfplay_seconds},
                     {"learning_seconds", learning_seconds},
                     {"rating_seconds", stage.seconds()},
                     {"seconds", state.seconds}});
    if (state.cpu_seconds) metrics_["cpu_seconds"] = *state.cpu_seconds;
    if (state.generation == 1 && options_.init) folder_.keep_initial_model(*first_model_);
    folder_.commit(run_, metrics_);
    return metrics_;
  }

 private:
  std::uint64_t seed_for(Purpose purpose) const {
    return derive_seed(config_.seed, run_.state.generation, purpose);
  }

  Task task_for(Task::Work work, Purpose purpose, std::optional<double> seconds) const {
    return {work, config_, {std::make_shared<Model>(run_.model)}, seed_for(purpose), seconds};
  }

  /// Adds a generation's games to the replay window, and returns their simulations.
  std::int64_t play() {
    GenerationGames games = play_generation(
        *options_.team,
        task_for(Task::Work::SelfPlay, Purpose::SelfPlay, budget_.selfplay_seconds()),
        options_.compute,
        [&](double done) { options_.on_progress(budget_.progress(done / 2), "self-play"); });
    RunState& state = run_.state;
    state.positions += static_cast<std::int64_t>(games.samples.size());
    metrics_.update(games.metrics);
    run_.replay.add(std::move(games.samples));
    run_.replay.shrink_to(std::clamp<std::size_t>(
        static_cast<std::size_t>(kWindowShare * static_cast<double>(state.positions)), 1,
        config_.replay_window));
    state.window_generations = run_.replay.generations();
    return games.simulations;
  }

  void grow() {
    Model larger = grown(run_.model, config_.network, seed_for(Purpose::Growth));
    OptimiserState& optimiser = run_.state.optimiser;
    for (std::vector<float>* sums : {&optimiser.mean, &optimiser.mean_square}) {
      const std::vector<float> old =
          std::exchange(*sums, std::vector<float>(larger.parameters.size()));
      if (!old.empty()) carry_over(run_.model.architecture, old, larger.architecture, *sums);
    }
    run_.model = std::move(larger);
    // The other ranks are sent a whole checkpoint.
    recalibrate(run_.model, run_.replay, seed_for(Purpose::Growth), options_.compute.threads);
    note(fmt::format("the network grows to {} blocks of {} channels", config_.network.blocks,
                     config_.network.channels));
  }

  void learn() {
    const ReplayWindow& replay = run_.replay;
    const std::int64_t steps = learner_steps(config_.learner, replay.newest().size());
    if (steps > 0 && run_.model.size != config_.network && budget_.progress(1) > config_.growth)
      grow();
    double rate = 0;
    const Losses losses = learning_.lead(
        task_for(Task::Work::Learning, Purpose::Batches, std::nullopt), run_,
        [&](std::int64_t step) -> std::optional<double> {
          if (step == steps || (step > 0 && budget_.is_learning_over())) return std::nullopt;
          const double progress =
              budget_.progress(0.5 + 0.5 * static_cast<double>(step) / static_cast<double>(steps));
          options_.on_progress(progress, "learning");
          rate = learning_rate(config_.learner, run_.state.optimiser.steps + step, progress);
          return rate;
        });
    if (steps > 0)
      recalibrate(run_.model, replay, seed_for(Purpose::Calibration), options_.compute.threads);
    metrics_.update({{"blocks", run_.model.size.blocks},
                     {"channels", run_.model.size.channels},
                     {"window", replay.size()},
                     {"learner_steps", run_.state.optimiser.steps},
                     {"learning_rate", rate},
                     {"policy_loss", losses.policy.mean()},
                     {"value_loss", losses.value.mean()},
                     {"int8_error", json_number(run_.model.quantisation.error)}});
    const ExtraHeads& heads = run_.model.architecture.heads();
    if (heads.margin) metrics_["margin_loss"] = losses.margin.mean();
    if (heads.cells) metrics_["cell_loss"] = losses.cells.mean();
  }

  std::shared_ptr<const Model> checkpoint(int generation) const {
    return generation == 0 && first_model_ ? first_model_
                                           : load_model(folder_.paths().checkpoints()[generation]);
  }

  /// Reports the games that the config asks of an evaluation, and why fewer were played. `counts`
  /// were planned against the earlier checkpoints, whose tallies precede those of the baselines.
  Json games_asked(const std::vector<std::int64_t>& counts,
                   const std::vector<Tally>& tallies) const {
    const EvaluationSettings& asked = config_.evaluation;
    std::set<std::string> causes;
    for (std::size_t i = 0; i < tallies.size(); ++i) {
      const std::int64_t wanted = i < counts.size() ? asked.games : asked.baseline_games;
      const std::int64_t planned = i < counts.size() ? std::min(counts[i], wanted) : wanted;
      if (planned < wanted) causes.insert("selfplay.games");
      if (tallies[i].games() < planned) causes.insert("time");
    }
    return {{"games_asked", asked.games},
            {"baseline_games_asked", asked.baseline_games},
            {"games_cut_by", causes}};
  }

  /// The newest checkpoint meets the one from half-way, the best, and the baselines.
  void evaluate(const Stopwatch& stage) {
    const RunState& state = run_.state;
    const int halfway = folder_.halfway_to(state);
    const bool has_best = state.generation > 1 || options_.init;
    const auto in_pairs = [&](int wanted) -> std::int64_t {
      return (std::min(wanted, config_.selfplay.games) + 1) / 2 * 2;
    };

    Task task = task_for(Task::Work::Evaluation, Purpose::Evaluation, budget_.evaluation_seconds());
    task.models.push_back(checkpoint(halfway));
    std::vector counts{in_pairs(std::max(config_.evaluation.games,
                                         budget_.is_spent() && halfway > 0 ? kLastGainGames : 0))};
    if (has_best && state.best_generation != halfway) {
      task.models.push_back(checkpoint(state.best_generation));
      counts.push_back(in_pairs(config_.evaluation.games));
    }
    const EvaluationGames played =
        play_evaluation(*options_.team, task, counts, evaluation_set_, options_.compute,
                        [&](double) { options_.on_progress(budget_.progress(0), "evaluation"); });

    NewestGames games{std::nullopt, halfway, played.tallies[0]};
    if (has_best) games.against_best = played.tallies[counts.size() - 1];
    for (std::size_t i = 0; i < evaluation_set_.baselines.size(); ++i) {
      games.against_baselines.emplace_back(evaluation_set_.baselines[i].name,
                                           played.tallies[counts.size() + i]);
    }
    metrics_.update(rate_newest(run_.state, games));
    metrics_.update(games_asked(counts, played.tallies));
    metrics_["openings"] = name_of(evaluation_set_.openings.kind);

    // The suite's score is only reported, and has no part in choosing the best checkpoint.
    if (evaluation_set_.suite) {
      const auto newest = [&](const Game& game) {
        return player_factory(rated_player(config_, task.models[0]), game,
                              options_.compute.on_every_thread());
      };
      metrics_["suite_error_rate"] =
          score_suite(*evaluation_set_.suite, newest, task.seed, options_.compute.threads)
              .error_rate()
              .value;
    }
    budget_.end_evaluation(stage.seconds(), played.simulations);
  }

  const Config& config_;
  const TrainOptions& options_;
  Snapshot& run_;
  RunFolder& folder_;
  Budget& budget_;
  const EvaluationSet& evaluation_set_;
  /// Holds the weights before any learning, if this process began the run.
  std::shared_ptr<const Model> first_model_;
  SharedLearning learning_;
  Json metrics_;
};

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
  const Stopwatch clock;

  expect_trainable(asked);
  if (!options.allows_programs) expect_no_programs(asked.evaluation);
  const Game& game = find_game(asked.game);
  const int ranks = options.team->share().ranks;
  const Config config =
      config_for_run(RunPaths(options.folder), asked, options.compute.threads * ranks);
  expect_trainable(config);
  const EvaluationSet evaluation_set =
      EvaluationSet::load(config.evaluation, game, options.compute);
  if (const auto free_bytes = free_memory())
    expect_fits_in_memory(config, options.compute.threads, *free_bytes);
  // A wrong ORBITAL_KERNEL and rules that throw are refused before anything is written.
  int8::chosen_kernel();

  rules_checksum(game);
  RunFolder folder(options.folder, asked);
  if (!options.accepts_new_rules) expect_same_rules(folder.paths(), game);
  std::optional<Snapshot> resumed = folder.load();
  if (resumed && options.init && resumed->state.init_checksum != init_checksum(options)) {
    throw FolderTaken(folder.paths(), "a run that did not start from these --init weights");
  }
  Snapshot run = resumed ? std::move(*resumed) : first_snapshot(config, options);
  const int first_generation = run.state.generation;
  Budget budget(config.budget, config.evaluation.share, run.state, clock);
  if (!budget.is_spent()) {
    if (!resumed) run.state.automatic = asked.automatic;
    std::erase_if(run.state.automatic,
                  [&](const std::string& key) { return !asked.automatic.contains(key); });
    if (!run.state.automatic.empty()) note(describe_choices(asked, config));
    run.state.earlier_budgets = budgets_before(folder.paths(), config.budget);
    folder.write_config(config);
    run.state.config = config_yaml(config);
    record_start(folder.paths(), config, options.compute, ranks, options.command);
    drop_outdated_games(run, game, evaluation_set);
  }
  folder.roll_back_to(run.state);
  RunReport report(folder.paths(), budget.is_spent() ? run_config(folder.paths()) : config);
  if (!budget.is_spent()) {
    if (first_generation > 0) note(fmt::format("resuming after generation {}", first_generation));
    report.write_page(false);
    Trainer trainer(config, options, run, folder, budget, evaluation_set);
    while (!budget.is_spent()) {
      const Json& metrics = trainer.run_generation();
      report.add(metrics);
      options.on_generation(metrics);
    }
  }
  report.write_page(true);
  return {options.folder, run.state.generation, first_generation, run.state.best_generation,
          run.state.seconds};
}

void help_train(Team& team, const Compute& compute) {
  SharedLearning learning(team, compute);
  team.follow([&](const Task& task) {
    using enum Task::Work;
    if (task.work == SelfPlay) return answer_selfplay(task, team.share(), compute);
    if (task.work == Openings) return answer_openings(task, team.share(), compute);
    if (task.work == Evaluation) return answer_evaluation(task, team.share(), compute);
    learning.follow(task);
    return Json();
  });
}

}  // namespace orbital
