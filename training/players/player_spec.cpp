#include "training/players/player_spec.hpp"

#include <fmt/format.h>

#include "nn/checkpoint.hpp"
#include "nn/inference/calibration.hpp"
#include "search/mcts/cache.hpp"
#include "search/mcts/margin_shift.hpp"
#include "search/mcts/rollout.hpp"

namespace orbital {
namespace {

constexpr std::int64_t kModelSimulations = 200;
constexpr std::int64_t kRolloutSimulations = 1000;
/// A larger cache gains few hits, and takes time to clear.
constexpr std::size_t kLargestCache = 64 * kMegabyte;

}  // namespace

std::string player_checksum(const PlayerSpec& spec) {
  return fmt::format("{:016x}",
                     checksum(spec.settings, spec.model ? model_checksum(*spec.model) : 0));
}

std::shared_ptr<const Model> load_model(const Path& file) {
  auto model = std::make_shared<Model>(load_checkpoint(file));
  if (model->quantisation.is_stale) calibrate_on_random_games(*model, 1, 1);
  return model;
}

std::size_t cache_bytes(const Resources& resources) {
  return std::min(resources.memory_bytes / 4, kLargestCache);
}

SearchSetup search_setup(const PlayerSpec& spec, const Game& game, const Resources& resources) {
  const SearchOptions& options = spec.search.value();
  SearchSetup setup{make_rollout_evaluator};
  if (spec.own_game() != nullptr) expect_fits(*spec.own_game(), game);
  if (spec.model)
    setup.evaluators =
        network_evaluators(make_backends(*spec.model, options.backend, resources.device));
  if (spec.foreign) setup.evaluators = spec.foreign->evaluators;
  if (spec.own_game() != nullptr) {
    const float shift = State(game).margin_share() - State(*spec.own_game()).margin_share();
    setup.evaluators = with_margin_shift(setup.evaluators, shift);
  }
  const bool is_on_gpu = spec.model && resources.device != "cpu" &&
                         options.backend.value_or(BackendKind::Torch) == BackendKind::Torch;
  setup.is_pipelined = (spec.foreign || is_on_gpu) && !options.milliseconds;
  const bool is_cached = spec.model || (spec.foreign && spec.foreign->is_cached);
  const std::size_t cache = is_cached ? cache_bytes(resources) : 0;
  if (is_cached) setup.evaluators = with_cache(setup.evaluators, cache);
  setup.tree_bytes = (resources.memory_bytes - cache) / resources.copies;
  setup.settings.selection = options.selection.value_or(Selection::Puct);
  setup.settings.exploration = options.exploration.value_or(setup.settings.exploration);
  setup.settings.proofs = options.proofs;
  setup.temperature = options.temperature.value_or(0);
  if (options.milliseconds) {
    setup.limits.seconds = static_cast<double>(*options.milliseconds) / 1000;
  } else {
    setup.limits.simulations = spec.own_game() != nullptr ? kModelSimulations : kRolloutSimulations;
  }
  setup.limits.simulations = options.simulations.value_or(setup.limits.simulations);
  return setup;
}

PlayerFactory player_factory(const PlayerSpec& spec, const Game& game, const Resources& resources) {
  if (!spec.search) return spec.make(game, resources);
  return
      [setup = search_setup(spec, game, resources)] { return std::make_unique<Searcher>(setup); };
}

}  // namespace orbital
