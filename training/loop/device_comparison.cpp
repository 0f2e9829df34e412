#include "training/loop/device_comparison.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "core/playout.hpp"
#include "core/registry.hpp"
#include "core/support/call.hpp"
#include "core/support/stopwatch.hpp"
#include "nn/inference/inference.hpp"
#include "training/data/replay.hpp"
#include "training/loop/learner_settings.hpp"

namespace orbital {
namespace {

constexpr int kComparedRows = 128;
constexpr int kComparedGames = 4;
constexpr double kComparedRate = 0.01;

// These leave room for rounding to 16 bits, and a wrong kernel gives about 1. The optimiser raises
// small slopes to the size of large ones, and their rounding with them.
constexpr double kAllowedInOutputs = 0.02;
constexpr double kAllowedInLosses = 0.05;
constexpr double kAllowedInGradient = 0.25;
constexpr double kAllowedInUpdate = 0.7;

/// Each game is a generation, whose policy targets are random.
ReplayWindow window_of_random_games(const Game& game, std::uint64_t seed) {
  ReplayWindow window(game);
  Random random(seed);
  for (int i = 0; i < kComparedGames; ++i) {
    SelfPlayGame played{State(game), {}};
    play_out(played.state, random, [&](const ActionList& legal) {
      std::vector<float>& policy = played.targets.emplace_back().policy;
      policy.resize(legal.size());
      policy[random.below(legal.size())] = 1;
    });
    Samples samples(game.layout());
    samples.add_game(std::move(played), 1);
    window.add(std::move(samples));
  }
  return window;
}

double relative_distance(const std::vector<float>& found, const std::vector<float>& wanted) {
  double apart = 0;
  double size = 0;
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    apart += std::pow(found[i] - wanted[i], 2);
    size += std::pow(wanted[i], 2);
  }
  return apart == 0 ? 0 : std::sqrt(apart / size);
}

double each_second(double seconds, int count, const std::function<void()>& work) {
  const Stopwatch clock;
  std::int64_t done = 0;
  for (; clock.seconds() < seconds; done += count) work();
  return done == 0 ? 0 : static_cast<double>(done) / clock.seconds();
}

struct Findings {
  std::vector<float> outputs;
  std::vector<float> losses;
  std::vector<float> gradient;
  std::vector<float> update;
  Throughput speeds;
};

Findings findings_of(const Model& model, const ReplayWindow& window, Backend& backend,
                     const LearnerOptions& options, double seconds) {
  const std::vector<CalibrationPosition> positions =
      window.draw_positions(kComparedRows, Random(1));
  std::vector<const Encoding*> inputs;
  const auto ask_for = [&](std::size_t count) {
    while (inputs.size() < count) inputs.push_back(&positions[inputs.size() % kComparedRows].input);
  };
  Findings found;
  Logits logits;
  ask_for(kComparedRows);
  backend.forward(inputs, logits);
  for (const std::vector<float>* head : {&logits.policy, &logits.value, &logits.margin})
    found.outputs.insert(found.outputs.end(), head->begin(), head->end());

  const std::unique_ptr<Learner> learner = torch_learner(model, {}, options);
  const LearnerStep step = learner->step(window.batch(1, 0), kComparedRate);
  for (const double loss : {step.policy_loss, step.value_loss, step.margin_loss, step.cell_loss})
    found.losses.push_back(static_cast<float>(loss));
  // After one update, the momentum is a multiple of the gradient.
  found.gradient = learner->optimiser_state().mean;
  found.update = learner->parameters();
  std::ranges::transform(found.update, model.parameters, found.update.begin(), std::minus());

  ask_for(backend.batching().games);
  found.speeds = {
      each_second(seconds, std::ssize(inputs), [&] { backend.forward(inputs, logits); }),
      each_second(seconds, options.batch_size, [&] { learner->step(window.batch(1, 0), 0); })};
  return found;
}

}  // namespace

bool DeviceComparison::passes() const {
  return error.empty() && std::ranges::all_of(deviations, &Deviation::passes);
}

DeviceComparison compare_with_cpu(const Game& game, const NetworkSize& network,
                                  const LearnerSettings& learner, const Compute& compute,
                                  double seconds) {
  DeviceComparison comparison{network};
  const ReplayWindow window = window_of_random_games(game, compute.seed());
  if (window.size() == 0) return comparison;
  const Model model = random_model(game, network, compute.seed(), Initial::FullSize);
  LearnerOptions options{
      .batch_size = std::min(learner.batch_size, seconds > 0 ? 1024 : kComparedRows),
      .precision = Precision::Float32};
  const Findings wanted = findings_of(model, window, *eigen_backends(model)(), options, seconds);
  comparison.on_cpu = wanted.speeds;

  options.device = compute.device;
  options.precision = learner.precision;
  options.uses_autograd = true;
  try {
    const BackendFactory backends = make_backends(model, BackendKind::Torch, compute.device);
    const Findings found = findings_of(model, window, *backends(), options, seconds);
    comparison.on_device = found.speeds;
    comparison.deviations = {
        {"outputs", relative_distance(found.outputs, wanted.outputs), kAllowedInOutputs},
        {"losses", relative_distance(found.losses, wanted.losses), kAllowedInLosses},
        {"gradient", relative_distance(found.gradient, wanted.gradient), kAllowedInGradient},
        {"update", relative_distance(found.update, wanted.update), kAllowedInUpdate}};
  } catch (const std::exception& error) {
    throw_if_cancelled();
    comparison.error = error.what();
  }
  return comparison;
}

void expect_sound_device(const Config& config, const Compute& compute) {
  // The rounding errors of a deep network with random weights would hide a fault.
  NetworkSize network = config.network;
  network.blocks = std::min(network.blocks, 2);
  network.channels = std::min(network.channels, 64);
  const DeviceComparison comparison =
      compare_with_cpu(find_game(config.game), network, config.learner, compute, 0);
  if (comparison.passes()) return;
  const auto worst = std::ranges::find_if_not(comparison.deviations, &Deviation::passes);
  throw std::runtime_error(
      fmt::format("{0} fails the comparison with the CPU: {1}\n"
                  "`orbital check --device {0}` prints what a bug report needs",
                  compute.device,
                  worst == comparison.deviations.end()
                      ? comparison.error
                      : fmt::format("the error of its {} is {:.3g}, and may be {}", worst->what,
                                    worst->found, worst->allowed)));
}

}  // namespace orbital
