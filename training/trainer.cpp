#include "training/trainer.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "core/log.hpp"
#include "core/parallel.hpp"
#include "core/registry.hpp"
#include "nn/checkpoint.hpp"
#include "nn/int8/kernel_choice.hpp"
#include "nn/modules.hpp"
#include "training/budget.hpp"
#include "training/config_file.hpp"
#include "training/evaluation.hpp"
#include "training/summary.hpp"

namespace orbital {
namespace {

/// Parts of derived seeds. Their values are part of what makes a run reproducible.
enum class Purpose { Weights, SelfPlay, Batches, Calibration, Rating };

constexpr int kMetricsVersion = 1;
constexpr int kCalibrationPositions = 512;
constexpr double kWarmUpSteps = 50;
/// The rate holds until this share of the run is left, then falls in a line.
constexpr double kDecayShare = 0.7;
constexpr double kFinalRate = 0.02;
/// Early games are poor, so the window holds only this share of all positions so far.
constexpr double kWindowShare = 0.3;

double rate_factor(std::int64_t steps, double progress) {
  return std::min(1.0, static_cast<double>(steps + 1) / kWarmUpSteps) *
         std::clamp((1 - progress) / kDecayShare, kFinalRate, 1.0);
}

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
        threads_(options.resources.copies),
        run_(run),
        folder_(folder),
        budget_(budget),
        learner_(torch_module().learner(
            run.model, run.state.optimiser,
            {config.learner.batch_size, config.learner.weight_decay, config.learner.value_weight,
             threads_, options.resources.device})) {}

  void run_generation() {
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

    state.seconds = budget_.seconds();
    metrics_.update({{"best", state.best_generation},
                     {"selfplay_seconds", selfplay_seconds},
                     {"learning_seconds", learning_seconds},
                     {"rating_seconds", stage.seconds()},
                     {"seconds", state.seconds}});
    folder_.commit(run_, metrics_);
    options_.on_generation(metrics_);
  }

 private:
  std::uint64_t seed_for(Purpose purpose) const {
    return derive_seed(config_.seed, run_.state.generation, purpose);
  }

  SearchSetup selfplay_setup() const {
    SearchSetup setup =
        search_setup(configured_player(config_, run_.model, "", config_.selfplay.sims),
                     *run_.model.game, options_.resources);
    setup.settings.selection = Selection::Gumbel;
    setup.settings.noise = true;
    setup.settings.considered = config_.selfplay.considered;
    setup.settings.value_scale = static_cast<float>(config_.selfplay.value_scale);
    return setup;
  }

  /// Adds a generation's games to the replay window, and returns their simulations.
  std::int64_t play() {
    const Game& game = *run_.model.game;
    Samples samples(game.layout());
    PlaySummary summary;
    std::int64_t simulations = 0;
    InOrder<SelfPlayGame> in_order([&](SelfPlayGame played) {
      simulations += played.simulations;
      summary.add(played.state, *played.state.result());
      samples.add_game(std::move(played), static_cast<float>(config_.learner.lambda));
      const double part = static_cast<double>(summary.games) / config_.selfplay.games;
      options_.on_progress(budget_.progress(part / 2), "self-play");
    });
    const std::optional<double> deadline = budget_.selfplay_deadline();
    self_play(
        State(game), selfplay_setup(),
        {config_.selfplay.games, seed_for(Purpose::SelfPlay), threads_,
         config_.selfplay.opening_steps, config_.selfplay.explore,
         [&] { return budget_.has_passed(deadline); }},
        [&](std::int64_t number, SelfPlayGame played) { in_order.put(number, std::move(played)); });

    RunState& state = run_.state;
    state.positions += static_cast<std::int64_t>(samples.size());
    metrics_.update({{"games", summary.games},
                     {"games_by_rank", Json::array({summary.games})},
                     {"positions", samples.size()},
                     {"simulations", simulations},
                     {"white_wins", summary.white_wins},
                     {"draws", summary.draws},
                     {"black_wins", summary.black_wins},
                     {"reasons", summary.reasons},
                     {"mean_steps", summary.steps.mean()}});
    run_.replay.add(std::move(samples));
    run_.replay.shrink_to(std::clamp<std::size_t>(
        static_cast<std::size_t>(kWindowShare * static_cast<double>(state.positions)), 1,
        config_.replay.window));
    state.window_generations = run_.replay.generations();
    return simulations;
  }

  void learn() {
    const ReplayWindow& replay = run_.replay;
    const auto steps = static_cast<std::int64_t>(
        std::ceil(config_.learner.reuse * static_cast<double>(replay.newest().size()) /
                  config_.learner.batch_size));
    const std::optional<double> deadline = budget_.learning_deadline();
    const std::uint64_t seed = seed_for(Purpose::Batches);
    Moments policy_loss;
    Moments value_loss;
    double rate = 0;
    for (std::int64_t step = 0; step < steps && (step == 0 || !budget_.has_passed(deadline));
         ++step) {
      const double progress =
          budget_.progress(0.5 + 0.5 * static_cast<double>(step) / static_cast<double>(steps));
      rate =
          config_.learner.learning_rate * rate_factor(run_.state.optimiser.steps + step, progress);
      const Losses losses = learner_->step(
          [&](int row, const BatchRow& out) {
            replay.fill_row(Random(derive_seed(seed, step, row)), out);
          },
          rate);
      policy_loss.add(losses.policy);
      value_loss.add(losses.value);
      options_.on_progress(progress, "learning");
    }
    run_.state.optimiser = learner_->optimiser_state();
    if (steps > 0) {
      run_.model.parameters = learner_->parameters();
      recalibrate();
    }
    metrics_.update({{"window", replay.size()},
                     {"learner_steps", run_.state.optimiser.steps},
                     {"learning_rate", rate},
                     {"policy_loss", policy_loss.mean()},
                     {"value_loss", value_loss.mean()},
                     {"int8_error", json_number(run_.model.quantisation.error)}});
  }

  /// Random positions join the replayed ones, since users ask about positions that self-play
  /// avoids.
  void recalibrate() {
    const std::uint64_t seed = seed_for(Purpose::Calibration);
    std::vector<CalibrationPosition> positions =
        run_.replay.draw_positions(kCalibrationPositions * 3 / 4, Random(seed));
    std::ranges::move(random_positions(*run_.model.game, kCalibrationPositions / 4, seed),
                      std::back_inserter(positions));
    calibrate(run_.model, positions, threads_);
  }

  void rate(const Stopwatch& stage) {
    const std::optional<double> deadline = budget_.rating_deadline();
    const Evaluation evaluation = evaluate_newest(
        run_, {config_, folder_.paths(), options_.resources, seed_for(Purpose::Rating), [&] {
                 options_.on_progress(budget_.progress(0), "rating");
                 return budget_.has_passed(deadline);
               }});
    budget_.end_rating(stage.seconds(), evaluation.simulations);
    metrics_.update(evaluation.metrics);
  }

  const Config& config_;
  const TrainOptions& options_;
  int threads_;
  Snapshot& run_;
  RunFolder& folder_;
  Budget& budget_;
  std::unique_ptr<Learner> learner_;
  Json metrics_;
};

}  // namespace

TrainResult train(const Config& config, const TrainOptions& options) {
  const Stopwatch clock;
  expect_trainable(config);
  int8::chosen_kernel();  // A wrong ORBITAL_KERNEL is refused before anything is written.
  RunFolder folder(options.folder, config);
  std::optional<Snapshot> resumed = folder.load();
  if (resumed && options.init && resumed->state.init_checksum != init_checksum(options)) {
    folder.refuse("a run that did not start from these --init weights");
  }
  Snapshot run = resumed ? std::move(*resumed) : first_snapshot(config, options);
  const int first_generation = run.state.generation;
  Budget budget(config, run.state, clock);
  if (!budget.is_spent()) folder.write_config(config);
  folder.settle(run.state);
  if (!budget.is_spent()) {
    if (first_generation > 0) note(fmt::format("resuming after generation {}", first_generation));
    Trainer trainer(config, options, run, folder, budget);
    while (!budget.is_spent()) trainer.run_generation();
  }
  return {run.state.generation, first_generation, run.state.best_generation, run.state.seconds};
}

}  // namespace orbital
