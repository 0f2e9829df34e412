#include "training/loop/generations.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/support/log.hpp"
#include "training/loop/learner_settings.hpp"
#include "training/loop/stages.hpp"

namespace orbital {
namespace {

constexpr int kMetricsVersion = 1;
/// Early games are poor, so the window holds only this fraction of all positions so far.
constexpr double kWindowShare = 0.3;
/// The last gain says whether a run still improves, and this many games give it to about 20 Elo.
constexpr int kLastGainGames = 1200;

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
    if (!has_best()) state.best_generation = state.generation;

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
  /// Until there is a checkpoint to beat, the newest stands in for the best.
  bool has_best() const { return !run_.state.rated.empty() || run_.state.init_checksum != 0; }

  std::uint64_t seed_for(Purpose purpose) const {
    return derive_seed(config_.seed, run_.state.generation, purpose);
  }

  Task task_for(Task::Work work, Purpose purpose, std::optional<double> seconds) const {
    return {work, config_, {std::make_shared<Model>(run_.model)}, seed_for(purpose), seconds};
  }

  /// Adds a generation's games to the replay window, and returns their simulations.
  std::int64_t play() {
    Task task = task_for(Task::Work::SelfPlay, Purpose::SelfPlay, budget_.selfplay_seconds());
    if (run_.model.graph && options_.learner->device() != "cpu")
      task.evaluators = options_.learner->evaluators();
    GenerationGames games = play_generation(
        *options_.team, task, options_.compute,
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
          std::exchange(*sums, std::vector<float>(larger.architecture.table_start()));
      if (!old.empty()) carry_over(run_.model.architecture, old, larger.architecture, *sums);
    }
    run_.model = std::move(larger);
    // The other ranks are sent a whole checkpoint.
    recalibrate(run_.model, run_.replay, seed_for(Purpose::Growth), options_.compute.threads);
    if (options_.learner) options_.learner->restore(run_.model, "", true);
    note(fmt::format("the network grows to {} blocks of {} channels", config_.network.blocks,
                     config_.network.channels));
  }

  void learn() {
    const ReplayWindow& replay = run_.replay;
    const std::int64_t steps = learner_steps(config_.learner, replay.newest().size());
    const bool can_grow = !run_.model.graph && run_.model.size != config_.network;
    if (steps > 0 && can_grow && budget_.progress(1) > config_.growth) grow();
    const auto schedule = [&](std::int64_t step) -> std::optional<double> {
      if (step == steps || (step > 0 && budget_.is_learning_over())) return std::nullopt;
      const double progress =
          budget_.progress(0.5 + 0.5 * static_cast<double>(step) / static_cast<double>(steps));
      options_.on_progress(progress, "learning");
      return learning_rate(config_.learner, run_.state.optimiser.steps + step, progress);
    };
    const Task task = task_for(Task::Work::Learning, Purpose::Batches, std::nullopt);
    const Losses losses = options_.learner ? learn_with(*options_.learner, task, run_, schedule)
                                           : learning_.lead(task, run_, schedule);
    if (steps > 0)
      recalibrate(run_.model, replay, seed_for(Purpose::Calibration), options_.compute.threads);
    metrics_.update({{"window", replay.size()},
                     {"learner_steps", run_.state.optimiser.steps},
                     {"learning_rate", losses.last_rate},
                     {"policy_loss", losses.policy.mean()},
                     {"value_loss", losses.value.mean()}});
    for (const auto& [name, loss] : losses.named) metrics_["losses"][name] = loss.mean();
    if (run_.model.graph) return;
    metrics_.update({{"blocks", run_.model.size.blocks},
                     {"channels", run_.model.size.channels},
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

  /// The rate is only reported, and has no part in choosing the best checkpoint.
  std::optional<double> suite_error_rate(const Task& task) const {
    if (!evaluation_set_.suite) return std::nullopt;
    const auto newest = [&](const Game& game) {
      return player_factory(rated_player(config_, task.models[0]), game,
                            options_.compute.on_every_thread());
    };
    return score_suite(*evaluation_set_.suite, newest, task.seed, options_.compute.threads)
        .error_rate()
        .value;
  }

  /// The newest checkpoint meets the one from half-way, the best, and the baselines.
  void evaluate(const Stopwatch& stage) {
    const RunState& state = run_.state;
    const int halfway = folder_.halfway_to(state);
    const bool meets_best = has_best();
    const EvaluationSettings& asked = config_.evaluation;
    const int most = std::max(config_.selfplay.games, asked.every > 0 ? asked.games : 0);
    const auto in_pairs = [&](int wanted) -> std::int64_t {
      return (std::min(wanted, most) + 1) / 2 * 2;
    };

    Task task = task_for(Task::Work::Evaluation, Purpose::Evaluation, budget_.evaluation_seconds());
    const std::optional<double> error_rate = suite_error_rate(task);
    if (task.seconds) task.seconds = std::max(*task.seconds / 4, *task.seconds - stage.seconds());
    task.models.push_back(checkpoint(halfway));
    std::vector counts{
        in_pairs(std::max(asked.games, budget_.is_spent() && halfway > 0 ? kLastGainGames : 0))};
    if (meets_best && state.best_generation != halfway) {
      task.models.push_back(checkpoint(state.best_generation));
      counts.push_back(in_pairs(asked.games));
    }
    const EvaluationGames played =
        play_evaluation(*options_.team, task, counts, evaluation_set_, options_.compute,
                        [&](double) { options_.on_progress(budget_.progress(0), "evaluation"); });

    NewestGames games{std::nullopt, halfway, played.tallies[0]};
    games.has_chance = task.models[0]->game->has_chance();
    if (meets_best) games.against_best = played.tallies[counts.size() - 1];
    for (std::size_t i = 0; i < evaluation_set_.baselines.size(); ++i) {
      games.against_baselines.emplace_back(evaluation_set_.baselines[i].name,
                                           played.tallies[counts.size() + i]);
    }
    metrics_.update(rate_newest(run_.state, games));
    metrics_.update(games_asked(counts, played.tallies));
    metrics_["openings"] = name_of(evaluation_set_.openings.kind);
    if (error_rate) metrics_["suite_error_rate"] = *error_rate;
    if (asked.every > 0) metrics_["point"] = budget_.point();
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

void run_generations(const Config& config, const TrainOptions& options, Snapshot& run,
                     RunFolder& folder, Budget& budget, const EvaluationSet& evaluation_set,
                     const std::function<void(const Json&)>& on_commit) {
  Trainer trainer(config, options, run, folder, budget, evaluation_set);
  while (!budget.is_spent()) on_commit(trainer.run_generation());
}

}  // namespace orbital
