#include <cmath>

#include "core/support/stopwatch.hpp"
#include "search/mcts/evaluators.hpp"
#include "tools/bench/bench.hpp"
#include "training/loop/learner_settings.hpp"
#include "training/selfplay/sampled_games.hpp"

namespace orbital {
namespace {

struct Usage {
  double seconds = 0;
  double queries = 0;
};

EvaluatorFactory timed(EvaluatorFactory inner, Usage& usage) {
  return wrapped(std::move(inner), [&usage](Evaluator& evaluator, std::span<Query* const> queries) {
    const Stopwatch clock;
    evaluator.evaluate(queries);
    usage.seconds += clock.seconds();
    usage.queries += static_cast<double>(queries.size());
  });
}

/// Returns the factor that scales the games it played up to a whole generation.
double profile_selfplay(const Config& config, const Model& model, const Compute& compute,
                        double seconds, Samples& samples, GenerationProfile& profile) {
  Usage network;
  Usage all;
  SearchSetup setup =
      selfplay_setup(config.selfplay, std::make_shared<Model>(model), compute.on_every_thread());
  const BackendFactory backends = make_backends(model, config.selfplay.backend, compute.device);
  setup.evaluators = timed(with_cache(timed(network_evaluators(backends), network),
                                      cache_bytes(compute.on_every_thread())),
                           all);

  const Stopwatch clock;
  SelfPlayPlan plan = selfplay_plan(config.selfplay, config.seed, 1);
  plan.should_stop = [&] { return clock.seconds() >= seconds; };
  SampledGames played = play_for_samples(*model.game, setup, plan, config.learner.lambda);
  samples = std::move(played.samples);
  const double scale = config.selfplay.games / static_cast<double>(played.games.size());
  profile.network = scale * network.seconds;
  profile.cache = scale * (all.seconds - network.seconds);
  profile.tree = scale * (clock.seconds() - all.seconds);
  profile.cache_hit_rate = all.queries > 0 ? 1 - network.queries / all.queries : 0;
  return scale;
}

void profile_learning(Learner& learner, const ReplayWindow& replay, double wanted_steps,
                      double seconds, GenerationProfile& profile) {
  int steps = 0;
  double filling = 0;
  const auto step = [&] {
    LearnerBatch batch = replay.batch(0, steps);
    batch.fill = [&, fill = batch.fill](int row, Example& out) {
      const Stopwatch clock;
      fill(row, out);
      filling += clock.seconds();
    };
    return learner.step(batch, 0);
  };
  step();  // LibTorch compiles its kernels on first use.
  filling = 0;
  double optimising = 0;
  const Stopwatch clock;
  for (; steps == 0 || clock.seconds() < seconds; ++steps) {
    optimising += step().optimiser_seconds;
  }
  const double scale = wanted_steps / steps;
  profile.batches = scale * filling;
  profile.optimiser = scale * optimising;
  profile.gradients = scale * (clock.seconds() - filling - optimising);
}

}  // namespace

GenerationProfile profile_generation(const Config& config, const Model& model, Compute compute,
                                     double seconds) {
  compute.threads = 1;
  GenerationProfile profile;
  Samples samples(model.game->layout());
  const double scale = profile_selfplay(config, model, compute, seconds / 2, samples, profile);
  if (samples.size() == 0) return profile;

  const auto positions = std::llround(scale * static_cast<double>(samples.size()));
  ReplayWindow replay(*model.game);
  replay.add(std::move(samples));
  const auto learner = torch_learner(model, {}, learner_options(config.learner, compute));
  profile_learning(*learner, replay, static_cast<double>(learner_steps(config.learner, positions)),
                   seconds / 2, profile);

  Model copy = model;
  const Stopwatch clock;
  recalibrate(copy, replay, config.seed, 1);
  profile.calibration = clock.seconds();
  return profile;
}

}  // namespace orbital
