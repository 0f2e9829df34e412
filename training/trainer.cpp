#include "training/trainer.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/registry.hpp"
#include "core/support/log.hpp"
#include "core/support/machine.hpp"
#include "nn/checkpoint.hpp"
#include "nn/inference/int8/kernel_choice.hpp"
#include "training/budget.hpp"
#include "training/config/config_file.hpp"
#include "training/learning.hpp"
#include "training/memory_limit.hpp"
#include "training/players/player_name.hpp"
#include "training/rating_games.hpp"
#include "training/report/run_report.hpp"

namespace orbital {
namespace {

/// Parts of derived seeds. Their values are part of what makes a run reproducible.
enum class Purpose { Weights, SelfPlay, Batches, Calibration, Rating };

constexpr int kMetricsVersion = 1;
constexpr int kCalibrationPositions = 512;
/// Early games are poor, so the window holds only this share of all positions so far.
constexpr double kWindowShare = 0.3;

std::uint64_t init_checksum(const TrainOptions& options) {
  return options.init ? checksum(checkpoint_bytes(*options.init)) : 0;
}

Snapshot first_snapshot(const Config& config, const TrainOptions& options) {
  const Game& game = find_game(config.game);
  Model model = options.init
                    ? *options.init
                    : random_model(game, config.network, derive_seed(config.seed, Purpose::Weights),
                                   Initial::ForTraining);
  model.game = &game;
  if (!options.init) {
    calibrate(model, random_positions(game, kCalibrationPositions, config.seed),
              options.resources.copies);
  }
  RunState state;
  state.init_checksum = init_checksum(options);
  return {std::move(state), std::move(model), ReplayWindow(game)};
}

/// Generations: play with frozen weights, learn, rate now and then, and commit.
class Trainer {
 public:
  Trainer(const Config& config, const TrainOptions& options, Snapshot& run, RunFolder& folder,
          Budget& budget)
      : config_(config),
        options_(options),
        run_(run),
        folder_(folder),
        budget_(budget),
        learner_(torch_learner(run.model, run.state.optimiser,
                               learner_options(config.learner, options.resources))) {}

  /// Returns its metrics, once it is safe on disk.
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
    if (budget_.is_rating_due()) rate(stage);

    budget_.record_time();
    metrics_.update({{"best", state.best_generation},
                     {"selfplay_seconds", selfplay_seconds},
                     {"learning_seconds", learning_seconds},
                     {"rating_seconds", stage.seconds()},
                     {"seconds", state.seconds}});
    if (state.cpu_seconds) metrics_["cpu_seconds"] = *state.cpu_seconds;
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
        options_.resources,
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

  void learn() {
    const ReplayWindow& replay = run_.replay;
    const std::int64_t steps = learner_steps(config_.learner, replay.newest().size());
    const std::uint64_t seed = seed_for(Purpose::Batches);
    Moments policy_loss;
    Moments value_loss;
    double rate = 0;
    for (std::int64_t step = 0; step < steps && (step == 0 || !budget_.is_learning_over());
         ++step) {
      const double progress =
          budget_.progress(0.5 + 0.5 * static_cast<double>(step) / static_cast<double>(steps));
      rate = learning_rate(config_.learner, run_.state.optimiser.steps + step, progress);
      const LearnerStep losses = learner_->step(
          [&](int row, const BatchRow& out) {
            replay.fill_row(Random(derive_seed(seed, step, row)), out);
          },
          rate);
      policy_loss.add(losses.policy_loss);
      value_loss.add(losses.value_loss);
      options_.on_progress(progress, "learning");
    }
    run_.state.optimiser = learner_->optimiser_state();
    if (steps > 0) {
      run_.model.parameters = learner_->parameters();
      recalibrate(run_.model, replay, seed_for(Purpose::Calibration), options_.resources.copies);
    }
    metrics_.update({{"window", replay.size()},
                     {"learner_steps", run_.state.optimiser.steps},
                     {"learning_rate", rate},
                     {"policy_loss", policy_loss.mean()},
                     {"value_loss", value_loss.mean()},
                     {"int8_error", json_number(run_.model.quantisation.error)}});
  }

  void rate(const Stopwatch& stage) {
    Task task = task_for(Task::Work::Rating, Purpose::Rating, budget_.rating_seconds());
    if (const int best = run_.state.best_generation; best > 0) {
      task.models.push_back(
          std::make_shared<Model>(load_checkpoint(folder_.paths().checkpoints()[best])));
    }
    const Evaluation evaluation =
        evaluate_newest(run_.state, *options_.team, task, options_.resources,
                        [&](double) { options_.on_progress(budget_.progress(0), "rating"); });
    budget_.end_rating(stage.seconds(), evaluation.simulations);
    metrics_.update(evaluation.metrics);
  }

  const Config& config_;
  const TrainOptions& options_;
  Snapshot& run_;
  RunFolder& folder_;
  Budget& budget_;
  std::unique_ptr<Learner> learner_;
  Json metrics_;
};

}  // namespace

void expect_known_players(const Config& config) {
  for (const std::string& player : config.evaluation.baselines) parse_baseline(player);
}

TrainResult train(const Config& config, const TrainOptions& options) {
  const Stopwatch clock;
  expect_trainable(config);
  expect_known_players(config);
  if (const auto free_bytes = free_memory())
    expect_fits_in_memory(config, options.resources.copies, *free_bytes);
  int8::chosen_kernel();  // A wrong ORBITAL_KERNEL is refused before anything is written.
  RunFolder folder(options.folder, config);
  std::optional<Snapshot> resumed = folder.load();
  if (resumed && options.init && resumed->state.init_checksum != init_checksum(options)) {
    throw FolderTaken(folder.paths(), "a run that did not start from these --init weights");
  }
  Snapshot run = resumed ? std::move(*resumed) : first_snapshot(config, options);
  const int first_generation = run.state.generation;
  Budget budget({config.minutes, config.generations, config.evaluation.share}, run.state, clock);
  if (!budget.is_spent()) {
    folder.write_config(config);
    run.state.config = config_yaml(config);
  }
  folder.settle(run.state);
  RunReport report(folder.paths(), budget.is_spent() ? run_config(folder.paths()) : config);
  if (!budget.is_spent()) {
    if (first_generation > 0) note(fmt::format("resuming after generation {}", first_generation));
    report.write_page(false);
    Trainer trainer(config, options, run, folder, budget);
    while (!budget.is_spent()) {
      const Json& metrics = trainer.run_generation();
      report.add(metrics);
      options.on_generation(metrics);
    }
  }
  report.write_page(true);
  return {run.state.generation, first_generation, run.state.best_generation, run.state.seconds};
}

void help_train(Team& team, const Resources& resources) {
  team.follow([&](const Task& task) {
    return (task.work == Task::Work::SelfPlay ? answer_selfplay : answer_rating)(task, team.share(),
                                                                                 resources);
  });
}

}  // namespace orbital
