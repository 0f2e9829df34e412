#include "training/players/player_spec.hpp"

#include <fmt/format.h>

#include "nn/checkpoint.hpp"
#include "nn/inference/calibration.hpp"
#include "search/mcts/evaluators.hpp"
#include "search/players/baselines.hpp"
#include "search/solver/solver.hpp"

namespace orbital {
namespace {

constexpr std::int64_t kModelSimulations = 200;
constexpr std::int64_t kRolloutSimulations = 1000;
constexpr float kUctExploration = 1.4F;
/// `perfect` may think this long on each step, unless a special solver or a table of
/// expected values spares it most of that.
constexpr double kPerfectSeconds = 10;
/// A larger cache gains few hits, and takes time to clear.
constexpr std::size_t kLargestCache = 64 * kMegabyte;

}  // namespace

std::unique_ptr<Solver> PerfectPlay::solver(const Game& game, std::size_t memory_bytes) const {
  return make_solver(
      game, {memory_bytes,
             seconds || has_special_solver(game) || game.has_chance() ? seconds : kPerfectSeconds});
}

const Game* PlayerSpec::own_game() const {
  if (is<ForeignNetwork>()) return as<ForeignNetwork>()->game;
  return is<OwnNetwork>() ? model()->game : nullptr;
}

PlayerSpec model_player(OwnNetwork network, const SearchOptions& options, std::string name) {
  return {std::move(name), TreeSearch{options, std::move(network)}};
}

PlayerSpec on_board_of(const Game& game, PlayerSpec spec) {
  const Game* own = spec.own_game();
  if (!spec.model() || spec.model()->graph || own->info().name != game.info().name ||
      can_play(*own, game))
    return spec;
  auto& network = std::get<OwnNetwork>(std::get<TreeSearch>(spec.kind).evaluator);
  network.model = std::make_shared<Model>(on_other_board(*network.model, game));
  if (network.trained_on == nullptr) network.trained_on = own;
  const Layout& board = network.trained_on->layout();
  warn(fmt::format("the model was trained on a board of {}x{}, and is weaker in {}", board.rows,
                   board.columns, game.name()));
  return spec;
}

PlayerSpec rollout_player(SearchOptions options) {
  options.selection = Selection::Uct;
  options.exploration = options.exploration.value_or(kUctExploration);
  return {"mcts", TreeSearch{options, Rollouts{}}};
}

std::string player_checksum(const PlayerSpec& spec) {
  return fmt::format("{:016x}{}",
                     checksum(spec.settings, spec.model() ? model_checksum(*spec.model()) : 0),
                     spec.is<ForeignNetwork>() ? spec.as<ForeignNetwork>()->answers_checksum : "");
}

std::shared_ptr<const Model> load_model(const Path& file, const Game* fallback) {
  auto model = std::make_shared<Model>(load_checkpoint(file, fallback));
  if (model->quantisation.is_stale) calibrate_on_random_games(*model, 1, 1);
  return model;
}

std::size_t cache_bytes(const Resources& resources) {
  return std::min(resources.memory_bytes / 4, kLargestCache);
}

SearchSetup search_setup(const PlayerSpec& spec, const Game& game, const Resources& resources) {
  const SearchOptions& options = std::get<TreeSearch>(spec.kind).options;
  SearchSetup setup{make_rollout_evaluator};
  bool is_cached = false;
  bool waits_on_device = false;
  if (spec.own_game() != nullptr) expect_fits(*spec.own_game(), game);
  if (const auto* own = spec.as<OwnNetwork>()) {
    setup.evaluators =
        network_evaluators(make_backends(*own->model, options.backend, resources.device));
    is_cached = true;
    waits_on_device = resources.device != "cpu" && !own->model->graph &&
                      options.backend.value_or(BackendKind::Torch) == BackendKind::Torch;
  } else if (const auto* foreign = spec.as<ForeignNetwork>()) {
    setup.evaluators = foreign->evaluators;
    is_cached = foreign->is_cached;
    waits_on_device = true;
  }
  if (spec.own_game() != nullptr && game.layout().has_margin()) {
    const Game* moved_from = spec.model() ? spec.as<OwnNetwork>()->trained_on : nullptr;
    const double points = *State(game).margin() -
                          *State(moved_from != nullptr ? *moved_from : *spec.own_game()).margin();
    setup.evaluators = with_margin_shift(setup.evaluators,
                                         static_cast<float>(points / game.layout().margin_range));
  }
  setup.is_pipelined = waits_on_device && !options.milliseconds;

  const std::size_t cache = is_cached ? cache_bytes(resources) : 0;
  if (is_cached) setup.evaluators = with_cache(setup.evaluators, cache);
  setup.tree_bytes = (resources.memory_bytes - cache) / resources.copies;
  setup.settings.selection = options.selection.value_or(Selection::Puct);
  setup.settings.exploration = options.exploration.value_or(setup.settings.exploration);
  setup.settings.proofs = options.proofs;
  if (options.proofs && setup.settings.selection == Selection::Puct)
    setup.solvers = endgame_solvers(game);
  setup.temperature = options.temperature.value_or(0);
  setup.resign_below = options.resign_below.value_or(0);
  if (options.milliseconds) {
    setup.limits.seconds = static_cast<double>(*options.milliseconds) / 1000;
  } else {
    setup.limits.simulations = spec.own_game() != nullptr ? kModelSimulations : kRolloutSimulations;
  }
  setup.limits.simulations = options.simulations.value_or(setup.limits.simulations);
  return setup;
}

PlayerFactory player_factory(const PlayerSpec& spec, const Game& game, const Resources& resources) {
  if (const auto* simple = spec.as<SimplePlayer>()) return simple->make(game, resources);
  if (const auto* engine = spec.as<OutsideEngine>()) return engine->make(game);
  if (const auto* perfect = spec.as<PerfectPlay>()) {
    perfect->solver(game, kMegabyte);  // A missing table is refused before any game starts.
    return [play = *perfect, &game, bytes = resources.memory_each()] {
      return make_perfect_player(play.solver(game, bytes));
    };
  }
  SearchSetup setup = search_setup(spec, game, resources);
  setup.is_pipelined = false;
  return [setup] { return std::make_unique<Searcher>(setup); };
}

}  // namespace orbital
