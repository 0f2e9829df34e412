#include "training/study/imitation.hpp"

#include <algorithm>
#include <numeric>

#include "core/support/log.hpp"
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

}  // namespace

double accuracy(const Model& model, const Samples& samples, const std::string& device) {
  const std::unique_ptr<Backend> backend = make_backends(model, std::nullopt, device)();
  Logits logits;
  std::size_t agreed = 0;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    backend->forward_one(samples.input(i), logits);
    const auto logit = [&](Samples::Choice choice) { return logits.policy[choice.action]; };
    const std::span<const Samples::Choice> choices = samples.choices(i);
    agreed += std::ranges::max(choices, {}, logit).share ==
                      std::ranges::max(choices, {}, &Samples::Choice::share).share
                  ? 1
                  : 0;
  }
  return static_cast<double>(agreed) / static_cast<double>(samples.size());
}

double imitate(Model& model, const Corpus& corpus, const Config& config, const Compute& compute,
               const Stopwatch& clock, const OnProgress& on_progress) {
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
      torch_learner(model, {}, learner_options(config.learner, compute));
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
    learner->step(
        [&](int row, const BatchRow& out) {
          window.fill_row(Random(derive_seed(config.seed, step, row)), out);
        },
        learning_rate(config.learner, step, progress));
    on_progress(progress, "learning");
  }
  if (step < steps) warn("the time ran out before the last pass; a larger minutes= allows it");

  model.parameters = learner->parameters();
  recalibrate(model, window, config.seed, compute.threads);
  return static_cast<double>(step * config.learner.batch_size) /
         static_cast<double>(corpus.positions());
}

}  // namespace orbital
