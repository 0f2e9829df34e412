#include "training/loop/network_trial.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "core/registry.hpp"
#include "core/support/log.hpp"
#include "core/support/stopwatch.hpp"
#include "training/arena/match.hpp"
#include "training/config/automatic.hpp"
#include "training/loop/learner_settings.hpp"
#include "training/selfplay/sampled_games.hpp"

namespace orbital {
namespace {

/// Each kind trains for this share of the budget, and their match takes half as much again.
constexpr double kTrialShare = 0.02;
constexpr double kShortestTrial = 2;
constexpr double kLongestTrial = 60;
constexpr int kTrialGenerations = 8;
constexpr int kMatchSimulations = 12;
constexpr std::int64_t kMostMatchGames = 400;
/// Under a budget of time, rules that are this much slower than was counted end the trial.
constexpr double kLongestOverrun = 3;

/// Estimates seconds on one core of Zen 3, from which other CPUs differ by about one factor.
struct Cost {
  double simulation;
  double example;

  Cost(const Architecture& network, const GameSize& size) {
    double activations = 0;
    for (int tensor = 1; tensor <= network.layer_count(); ++tensor)
      activations += network.shape(tensor).size();
    const double evaluation =
        8e-12 * static_cast<double>(network.multiply_adds()) + 4e-10 * activations +
        5e-11 * network.pattern_index().lookups() * network.patterns().channels;
    simulation = evaluation + 1e-6 + 5e-8 * size.legal_steps;
    example = 4e-6 + 5 * evaluation;
  }

  double of_position(const Config& config) const {
    return config.selfplay.sims * simulation + config.learner.reuse * example;
  }
};

double budget_seconds(const Config& asked, const GameSize& size, int threads) {
  const auto [unit, amount] = asked.budget.limit();
  if (unit != "generations") return 60 * amount * (unit == "minutes" ? threads : 1);
  Config config;
  config.game = asked.game;
  config.budget = asked.budget;
  config = with_choices(config, 1);
  const int games =
      asked.automatic.contains("selfplay.games") ? config.selfplay.games : asked.selfplay.games;
  return amount * games * size.steps *
         Cost(residual_network(find_game(config.game), config.network), size).of_position(config);
}

class Contender {
 public:
  Contender(const Game& game, NetworkKind kind, double seconds, const GameSize& size)
      : config_(config_of(game, kind, seconds)),
        model_(random_model(game, config_.network, 0, Initial::ForTraining)),
        cost_(model_.architecture, size),
        positions_each_(seconds / cost_.of_position(config_) / kTrialGenerations),
        positions_in_game_(size.steps / (1 - config_.selfplay.restarts)),
        window_(game) {
    calibrate_on_random_games(model_, 0, 1);
  }

  const Cost& cost() const { return cost_; }

  void train(int generation, const Compute& compute) {
    SelfPlaySettings play = config_.selfplay;
    play.games = static_cast<int>(std::ceil(positions_each_ / positions_in_game_));
    Samples samples =
        play_for_samples(
            *model_.game,
            selfplay_setup(play, std::make_shared<Model>(model_), compute.on_every_thread()),
            selfplay_plan(play, generation, compute.threads), config_.learner.lambda)
            .samples;
    if (samples.size() == 0) return;
    positions_in_game_ = static_cast<double>(samples.size()) / play.games;
    const std::int64_t steps = learner_steps(config_.learner, samples.size());
    window_.add(std::move(samples));
    window_.shrink_to(static_cast<std::size_t>(2.5 * positions_each_));

    LearnerOptions options = learner_options(config_.learner, compute);
    options.precision = Precision::Float32;
    options.shards = 2;
    const std::unique_ptr<Learner> learner = torch_learner(model_, optimiser_, options);
    for (std::int64_t step = 0; step < steps; ++step) {
      const double done = generation + static_cast<double>(step) / static_cast<double>(steps);
      learner->step(
          window_.batch(generation, step),
          learning_rate(config_.learner, optimiser_.steps + step, done / kTrialGenerations));
    }
    optimiser_ = learner->optimiser_state();
    model_.parameters = learner->parameters();
    recalibrate(model_, window_, generation, compute.threads);
  }

  PlayerSpec player(double seconds_for_step) const {
    return model_player({std::make_shared<Model>(model_)},
                        {.simulations = std::llround(seconds_for_step / cost_.simulation)});
  }

 private:
  static Config config_of(const Game& game, NetworkKind kind, double seconds) {
    Config config;
    config.game = game.name();
    config.budget.cpu_minutes = seconds / 60;
    config.network.kind = kind;
    config.automatic.erase("network.kind");
    return with_choices(config, 1);
  }

  Config config_;
  Model model_;
  Cost cost_;
  double positions_each_;
  double positions_in_game_;
  ReplayWindow window_;
  OptimiserState optimiser_;
};

}  // namespace

std::optional<double> trial_seconds(const Config& asked, int threads) {
  const Game& game = find_game(asked.game);
  // A size that suits one kind would be far too large or too small for the other.
  for (const char* key : {"network.kind", "network.blocks", "network.channels"}) {
    if (!asked.automatic.contains(key)) return std::nullopt;
  }
  if (game.layout().action_planes.empty()) return std::nullopt;
  const double seconds = kTrialShare * budget_seconds(asked, size_of_random_games(game), threads);
  if (seconds < kShortestTrial) return std::nullopt;
  return std::min(kLongestTrial, seconds);
}

std::optional<Tally> trial_match(const Game& game, double seconds, Compute compute,
                                 const std::function<bool()>& should_give_up) {
  const GameSize size = size_of_random_games(game);
  compute.device = "cpu";
  Contender dense(game, NetworkKind::Dense, seconds, size);
  Contender depthwise(game, NetworkKind::Depthwise, seconds, size);
  for (int generation = 0; generation < kTrialGenerations; ++generation) {
    dense.train(generation, compute);
    depthwise.train(generation, compute);
    if (should_give_up()) return std::nullopt;
  }

  const double step = kMatchSimulations * depthwise.cost().simulation;
  MatchPlan plan{.game = &game, .threads = compute.threads};
  for (const Contender* contender : {&depthwise, &dense})
    plan.enter(contender->player(step), compute.on_every_thread(2));
  plan.pair_all(std::clamp<std::int64_t>(2 * std::llround(seconds / 4 / (step * size.steps)), 40,
                                         kMostMatchGames));
  plan.draw_openings(State(game), {OpeningKind::Random});
  return play_matches(plan, [](const MatchGame&) { return true; })[0];
}

std::optional<NetworkKind> best_kind_by_trial(const Config& asked, const Compute& compute) {
  const std::optional<double> seconds = trial_seconds(asked, compute.threads);
  if (!seconds) return std::nullopt;
  const double latest = process_cpu_seconds() + kLongestOverrun * 2 * *seconds;
  const std::optional<Tally> tally = trial_match(find_game(asked.game), *seconds, compute, [&] {
    return asked.budget.generations == 0 && process_cpu_seconds() > latest;
  });
  if (!tally) return std::nullopt;
  note(fmt::format("in a trial of {} games, a depthwise network scored {:.0f}% against a dense one",
                   tally->games(), 100 * tally->score()));
  return tally->score() > 0.5 ? NetworkKind::Depthwise : NetworkKind::Dense;
}

}  // namespace orbital
