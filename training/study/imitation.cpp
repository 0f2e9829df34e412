#include "training/study/imitation.hpp"

#include <algorithm>
#include <numeric>

#include "core/support/log.hpp"
#include "core/support/statistics.hpp"
#include "nn/inference/outputs.hpp"
#include "training/loop/learner_settings.hpp"

namespace orbital {
namespace {

/// A small corpus gets more passes, so that the optimiser gets past its warm-up.
constexpr double kFewestUpdates = 300;
constexpr double kMostPasses = 20;

std::int64_t steps_wanted(const Config& config, std::size_t positions) {
  LearnerSettings learner = config.learner;
  const double enough = kFewestUpdates * learner.batch_size / static_cast<double>(positions);
  learner.reuse = config.budget.generations > 0
                      ? config.budget.generations
                      : std::max(learner.reuse, std::min(enough, kMostPasses));
  return learner_steps(learner, positions);
}

struct SampleFit {
  bool agrees = false;
  double policy_loss = 0;
  std::optional<double> value_loss{};
};

double surprise(float chance) { return -std::log(std::max(chance, 1e-30F)); }

SampleFit fit_of(const Samples& samples, std::size_t index, const Logits& logits) {
  const std::span<const Samples::Choice> choices = samples.choices(index);
  std::vector<float> priors;
  for (const Samples::Choice choice : choices) priors.push_back(logits.policy[choice.action]);
  softmax(priors);
  SampleFit fit{choices[std::ranges::max_element(priors) - priors.begin()].share ==
                std::ranges::max(choices, {}, &Samples::Choice::share).share};
  for (std::size_t i = 0; i < choices.size(); ++i)
    fit.policy_loss += surprise(priors[i]) * choices[i].share / UINT16_MAX;
  const MoverWdl wdl = wdl_of(logits, 0);
  if (const MoverWdl target = samples.value(index);
      target.win + target.draw + target.loss > 0.99F) {
    fit.value_loss = target.win * surprise(wdl.win) + target.draw * surprise(wdl.draw) +
                     target.loss * surprise(wdl.loss);
  }
  return fit;
}

}  // namespace

HeldOutFit held_out_fit(const Model& model, const Samples& samples, const Compute& compute) {
  const BackendFactory create =
      model.graph ? make_backends(model, std::nullopt, "cpu") : eigen_backends(model);
  std::vector<std::unique_ptr<Backend>> backends(compute.threads);
  std::vector<SampleFit> fits(samples.size());
  run_jobs(std::ssize(fits), compute.threads, [&](std::int64_t index, int worker) {
    if (!backends[worker]) backends[worker] = create();
    Logits logits;
    backends[worker]->forward_one(samples.input(index), logits);
    fits[index] = fit_of(samples, index, logits);
  });
  Moments agreement;
  Moments policy;
  Moments value;
  for (std::size_t index = 0; index < fits.size(); ++index) {
    const SampleFit& fit = fits[index];
    if (fit.value_loss) value.add(*fit.value_loss);
    if (samples.choices(index).size() == 1) continue;  // Before a roll, there is nothing to choose.
    agreement.add(fit.agrees ? 1 : 0);
    policy.add(fit.policy_loss);
  }
  return {agreement.mean(), policy.mean(),
          value.weight > 0 ? std::optional(value.mean()) : std::nullopt};
}

double imitate(Model& model, const Corpus& corpus, const Config& config, const Compute& compute,
               UserLearner* user_learner, const Stopwatch& clock, const OnProgress& on_progress) {
  const std::size_t window_size = std::min<std::size_t>(corpus.positions(), config.replay_window);
  // The chunks come in a new order in each pass.
  auto next_chunk = [&, random = Random(config.seed), left = std::vector<int>()]() mutable {
    if (left.empty()) {
      left.resize(corpus.chunks());
      std::iota(left.begin(), left.end(), 0);
      random.shuffle(left);
    }
    Samples chunk = corpus.chunk(left.back());
    left.pop_back();
    return chunk;
  };
  ReplayWindow window(corpus.game());
  while (window.size() < window_size) window.add(next_chunk());

  const std::unique_ptr<Learner> learner =
      user_learner != nullptr ? nullptr
                              : torch_learner(model, {}, learner_options(config.learner, compute));
  const std::int64_t steps = steps_wanted(config, corpus.positions());
  const double began = clock.seconds();
  const auto time_share = [&] {
    return config.budget.generations > 0
               ? 0
               : (clock.seconds() - began) / std::max(1e-3, 60 * config.budget.minutes - began);
  };
  std::int64_t step = 0;
  std::int64_t unseen = 0;
  for (; step < steps && (step == 0 || time_share() < 1); ++step) {
    // The window moves on through a larger corpus as fast as the learner reads.
    for (unseen -= config.learner.batch_size; unseen < 0 && window_size < corpus.positions();) {
      window.add(next_chunk());
      unseen += static_cast<std::int64_t>(window.newest().size());
      window.shrink_to(window_size);
    }
    const double progress =
        std::max(static_cast<double>(step) / static_cast<double>(steps), time_share());
    const double rate = learning_rate(config.learner, step, progress);
    if (learner) {
      learner->step(window.batch(config.seed, step), rate);
    } else {
      user_learner->step(window.draw_batch(config.learner.batch_size, config.seed, step, 0),
                         rate / config.learner.learning_rate, derive_seed(config.seed, step));
    }
    on_progress(progress, "learning");
  }
  if (step < steps) warn("the time ran out before the last pass; a larger minutes= allows it");

  if (learner) {
    model.parameters = learner->parameters();
  } else {
    model = user_learner->model();
  }
  recalibrate(model, window, config.seed, compute.threads);
  return static_cast<double>(step * config.learner.batch_size) /
         static_cast<double>(corpus.positions());
}

}  // namespace orbital
