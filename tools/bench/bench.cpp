#include "tools/bench/bench.hpp"

#include "core/registry.hpp"
#include "nn/checkpoint.hpp"
#include "nn/inference/calibration.hpp"
#include "nn/inference/int8/backend.hpp"
#include "training/config/automatic.hpp"
#include "training/run/run_identity.hpp"

namespace orbital {
namespace {

/// The speeds get this fraction of the time, and the profile of a generation gets the rest.
constexpr double kSpeedsShare = 0.7;

std::pair<Config, Model> measured_run(const BenchRequest& request) {
  if (!request.overrides.empty())
    throw InputError(
        "a run has its own game and network: leave out --game, --kind, --blocks and --channels");
  const RunPaths run(*request.run);
  if (!run.is_run()) throw InputError(quote(*request.run) + " is not a run");
  std::pair measured(run_config(run), load_checkpoint(run.best()));
  expect_layers(measured.second, "bench");
  measured.first.network = measured.second.size;
  return measured;
}

std::pair<Config, Model> measured_random_network(const BenchRequest& request) {
  Config asked;
  asked.game = "neutron";
  asked.fix_network({NetworkKind::Conv, 4, 32});
  apply_overrides(asked, request.overrides);
  expect_trainable(asked);
  const Game& game = find_game(asked.game);
  Config config = config_for(game);
  config.fix_network(with_choices(asked, 2).network);
  config = with_choices(config, 2);
  return {config, calibrated_random_model(game, config.network, request.compute.seed())};
}

}  // namespace

Json BenchResult::json() const {
  Json seconds;
  for (const ProfilePart& part : kProfileParts) seconds[part.key] = profile.*part.seconds;
  return {{"game", config.game},
          {"network",
           {{"kind", kind()},
            {"blocks", config.network.blocks},
            {"channels", config.network.channels}}},
          {"kernel", int8::chosen_kernel().name},
          {"evals_per_second",
           {{"int8", speeds.int8},
            {"eigen", speeds.eigen},
            {"torch_batch1", speeds.torch_batch1},
            {"torch_batch64", speeds.torch_batch64}}},
          {"simulations_per_second", speeds.selfplay_simulations},
          {"playouts_per_second", speeds.playouts},
          {"playout_steps_per_second", speeds.playout_steps},
          {"generation_seconds", seconds},
          {"cache_hit_rate", profile.cache_hit_rate}};
}

BenchResult bench(const BenchRequest& request) {
  const auto [config, model] =
      request.run ? measured_run(request) : measured_random_network(request);
  const Speeds speeds =
      measure_speeds(model, request.compute, kSpeedsShare * request.seconds,
                     [&](double done) { request.on_progress(kSpeedsShare * done, "measuring"); });
  return {config, speeds,
          profile_generation(config, model, request.compute, (1 - kSpeedsShare) * request.seconds)};
}

}  // namespace orbital
