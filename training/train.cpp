#include "training/train.hpp"

#include <fmt/format.h>

#include "core/registry.hpp"
#include "core/support/log.hpp"
#include "nn/inference/calibration.hpp"
#include "training/players/player_name.hpp"
#include "training/run/run_identity.hpp"

namespace orbital {
namespace {

/// A run's own `config.yaml` stands for that run.
Path default_run_folder(const std::string& config) {
  const Path file = config;
  if (std::error_code ignored; config.find(':') != std::string::npos && !exists(file, ignored))
    return Path("runs") / folder_name_for(find_game(config).name());
  const RunPaths around(file.has_parent_path() ? file.parent_path() : ".");
  return file.filename() == around.config().filename() && around.is_run() ? around.folder()
                                                                          : "runs" / file.stem();
}

/// `best` may no longer be the model that the run began from: it can be a new release's or its own.
bool resumes_from_best(const std::optional<PlayerChoice>& init, const RunPaths& run) {
  const auto* name = init ? std::get_if<std::string>(&*init) : nullptr;
  if (name == nullptr || PlayerName(*name).kind != "best") return false;
  const std::optional<RunState> state = newest_state(run);
  return state && state->init_checksum != 0;
}

/// Gives `config` the network `size`, except for keys that the user gave. Returns, in words, the
/// first such key that differs from `size`.
std::optional<std::string> take_network(Config& config, const NetworkSize& size,
                                        const std::set<std::string>& overridden) {
  const Config asked = config;
  config.fix_network(size);
  std::optional<std::string> difference;
  for (const std::string& name : overridden) {
    const ConfigKey& key = find_config_key(name);
    if (asked.automatic.contains(name) || key.get(asked) == key.get(config)) continue;
    if (!difference)
      difference = fmt::format("{} {}, not {}", name, key.get(config), key.get(asked));
    key.set(config, key.get(asked));
  }
  return difference;
}

std::shared_ptr<const Model> initial_model(const PlayerChoice& init, const Game& game,
                                           const Compute& compute) {
  const Game* own = own_game(init);
  const bool moves =
      own != nullptr && own->info().name == game.info().name && !can_play(*own, game);
  std::shared_ptr<const Model> model = resolve_model(init, moves ? own : &game, compute).model();
  expect_layers(*model, "--init");
  if (!moves) return model;
  auto moved = std::make_shared<Model>(on_other_board(*model, game));
  calibrate_on_random_games(*moved, 0, compute.threads);
  note(fmt::format("the weights move from {} to {}", own->name(), game.name()));
  return moved;
}

/// The model's size replaces the config's, unless the user has it grow to another.
void fit_config_to(const Model& init, Config& config, const std::set<std::string>& overridden) {
  const Config asked = config;
  const std::optional<std::string> difference = take_network(config, init.size, overridden);
  if (difference && (config.growth == 0 || !init.size.can_grow_to(config.network)))
    throw InputError("--init has " + *difference +
                     "\nwith network.growth above 0, it can gain blocks and channels");
  if (const auto changes = config_differences(config, asked); !changes.empty())
    note("the network is that of --init: " + join(changes, "; "));
}

}  // namespace

std::optional<TrainResult> train(const TrainRequest& request) {
  const auto team = std::make_shared<Team>(join_mpi_job());
  if (!team->leads()) {
    help_train(*team, request.compute);
    return std::nullopt;
  }
  Config config = load_config(request.config, expect_known_players);
  const std::set<std::string> overridden =
      apply_overrides(config, request.overrides, request.compute.given_seed);
  expect_trainable(config);
  if (request.learner) expect_keys_apply(*request.learner, overridden, request.init.has_value());

  TrainOptions options{request,
                       request.out ? Path(*request.out) : default_run_folder(request.config),
                       nullptr,
                       team,
                       request.accepts_new_rules,
                       request.on_generation,
                       request.learner,
                       true};
  options.allows_programs |= overridden.contains("evaluation.baselines");
  if (const RunPaths run(options.folder); resumes_from_best(request.init, run)) {
    take_network(config, run_config(run).network, overridden);
  } else if (request.init) {
    options.init = initial_model(*request.init, find_game(config.game), request.compute);
    fit_config_to(*options.init, config, overridden);
  }
  return train(config, options);
}

}  // namespace orbital
