#include <algorithm>

#include "core/playout.hpp"
#include "core/support/stopwatch.hpp"
#include "nn/inference/calibration.hpp"
#include "tools/bench/bench.hpp"
#include "training/selfplay/sampled_games.hpp"

namespace orbital {
namespace {

constexpr int kRounds = 9;
constexpr int kPositions = 256;

/// Works for about `seconds`, and returns how much it did.
using Workload = std::function<std::int64_t(double seconds)>;

Workload repeated(std::function<std::int64_t()> once) {
  return [once = std::move(once)](double seconds) {
    const Stopwatch clock;
    std::int64_t done = once();
    while (clock.seconds() < seconds) done += once();
    return done;
  };
}

Workload evaluations(const std::shared_ptr<Backend>& backend,
                     const std::vector<const Encoding*>& inputs, int batch) {
  return repeated([backend, &inputs, batch, first = 0, logits = Logits()]() mutable {
    backend->forward(std::span(inputs).subspan(first, batch), logits);
    first = (first + batch) % kPositions;
    return batch;
  });
}

Workload playouts(const Game& game, std::uint64_t seed, std::int64_t& games, std::int64_t& steps) {
  return repeated([state = State(game), random = Random(seed), &games, &steps]() mutable {
    Encoding encoding;
    state.rewind(0);
    play_out(state, random, [&](const ActionList&) { state.encode(encoding); });

    ++games;
    steps += state.steps();
    return state.steps();
  });
}

Workload simulations(const Model& model, const Compute& compute) {
  const SearchSetup setup =
      selfplay_setup({}, std::make_shared<Model>(model), compute.on_every_thread());
  return [setup, game = model.game, threads = compute.threads,
          random = Random(compute.seed())](double seconds) mutable {
    const Stopwatch clock;
    std::atomic<std::int64_t> done = 0;
    self_play(State(*game), setup,
              {.games = INT32_MAX,
               .seed = random.bits(),
               .threads = threads,
               .should_stop = [&] { return clock.seconds() >= seconds; }},
              [&](std::int64_t, const SelfPlayGame& played) { done += played.simulations; });
    return done.load();
  };
}

}  // namespace

Speeds measure_speeds(const Model& model, const Compute& compute, double seconds,
                      const std::function<void(double)>& on_round) {
  const std::vector<CalibrationPosition> positions =
      random_positions(*model.game, kPositions, compute.seed());
  std::vector<const Encoding*> inputs;
  inputs.reserve(positions.size());
  for (const CalibrationPosition& position : positions) inputs.push_back(&position.input);
  const auto backend = [&](BackendKind kind) -> std::shared_ptr<Backend> {
    return make_backends(model, kind, compute.device)();
  };

  Speeds speeds;
  std::int64_t games = 0;
  std::int64_t steps = 0;
  struct Measure {
    double& result;
    Workload work;
    std::vector<double> rates{};
  };
  std::vector<Measure> measures{
      {speeds.int8, evaluations(backend(BackendKind::Int8), inputs, 1)},
      {speeds.torch_batch64, evaluations(backend(BackendKind::Torch), inputs, 64)},
      {speeds.torch_batch1, evaluations(backend(BackendKind::Torch), inputs, 1)},
      {speeds.eigen, evaluations(backend(BackendKind::Eigen), inputs, 1)},
      {speeds.playout_steps, playouts(*model.game, compute.seed(), games, steps)},
      {speeds.selfplay_simulations, simulations(model, compute)}};
  const double slice = seconds / kRounds / static_cast<double>(measures.size());
  for (Measure& measure : measures) measure.work(0);  // LibTorch compiles its kernels on first use.
  for (int round = 1; round <= kRounds; ++round) {
    for (Measure& measure : measures) {
      const Stopwatch clock;
      const auto done = static_cast<double>(measure.work(slice));
      measure.rates.push_back(done / clock.seconds());
    }
    on_round(static_cast<double>(round) / kRounds);
  }
  for (Measure& measure : measures) {
    std::ranges::sort(measure.rates);
    measure.result = measure.rates[kRounds / 2];
  }
  speeds.playouts = speeds.playout_steps * static_cast<double>(games) / static_cast<double>(steps);
  return speeds;
}

}  // namespace orbital
