#include <cmath>
#include <set>

#include <fmt/format.h>

#include "core/registry.hpp"
#include "core/support/input_error.hpp"
#include "core/support/log.hpp"
#include "nn/inference/calibration.hpp"
#include "tools/cli/common_options.hpp"
#include "tools/cli/folder_advice.hpp"
#include "tools/terminal/output.hpp"
#include "tools/terminal/progress.hpp"
#include "training/arena/best_model.hpp"
#include "training/config/config_file.hpp"
#include "training/loop/trainer.hpp"
#include "training/players/player_name.hpp"
#include "training/report/run_report.hpp"
#include "training/run/run_identity.hpp"
#include "training/run/run_paths.hpp"

namespace orbital {
namespace {

std::string keys_help() {
  TextTable table({"key", "default", "meaning"}, "<<<");
  for (const ConfigKey& key : config_keys()) {
    const std::string fallback = key.fallback();
    const bool is_short = fallback.size() < 10 && key.name != "game";
    table.add({key.name, is_short ? fallback : "",
               key.help + (fallback.size() < 10 ? "" : " Default: " + fallback)});
  }
  return table.str();
}

std::string generation_line(const Json& metrics) {
  const auto number = [&](const char* key) { return metrics[key].get<double>(); };
  std::string line = fmt::format(
      "generation {:>3}  {:>5}  {:>5} games  {:>4.0f}k sims/s  policy loss {:.3f}  value loss "
      "{:.3f}",
      number("generation"), clock_time(number("seconds")), number("games"),
      number("simulations") / number("selfplay_seconds") / 1000, number("policy_loss"),
      number("value_loss"));
  if (!metrics.contains("gain")) return line;
  line += fmt::format("\n  {} games: gain {:+} ±{:.0f} Elo since generation {}",
                      number("gain_games"), std::lround(number("gain")),
                      number("gain_high") - number("gain"), number("gain_since"));
  for (const auto& [name, score] : baseline_scores(metrics))
    line += fmt::format("  {} {:.0f}%", printable(name), 100 * score);
  if (metrics.contains("suite_error_rate"))
    line += "  errors " + percent(number("suite_error_rate"));
  if (metrics["best"] == 0) line += "  the --init model stays the best";
  if (metrics["best"] == metrics["generation"]) line += "  new best";
  const std::string shortfall = rating_shortfall(metrics);
  return shortfall.empty() ? line : line + "\n  " + shortfall;
}

class Train final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.describe("Train an agent by self-play, or resume a run",
                       "train neutron --minutes 5 selfplay.sims=64", keys_help());
    arguments.positional("CONFIG", Arguments::Count::One,
                         "A YAML file, a game, or one of: " + join(shipped_config_names(), ", "),
                         Arguments::store_in(config_name_));
    arguments.positional("OVERRIDE", Arguments::Count::Any, "KEY=VALUE, in place of the config's",
                         [this](const std::string& value) { overrides_.push_back(value); });
    arguments.text("--out", "DIR", folder_, "The run's folder (default runs/NAME)");
    arguments.text("--minutes", "M", minutes_, "Fit the whole run to this wall-clock time");
    arguments.text("--init", "PLAYER", init_, "Start from this model's weights");
    declare_allow_programs(arguments, allows_programs_);
    arguments.flag("--accept-new-rules", accepts_new_rules_,
                   "Go on with a run although its game's code has changed");
    compute_.declare(arguments);
    declare_json(arguments, json_);
  }

  ExitStatus run() override {
    const auto team = std::make_shared<Team>(join_mpi_job());
    if (!team->leads()) {
      help_train(*team, compute_.resources(compute_.threads));
      return Done;
    }
    Config config = read_config();
    TrainOptions options{
        .folder = folder(),
        .resources = compute_.resources(compute_.threads),
        .team = team,
        .command = command_line,
        .allows_programs = allows_programs_ || overridden_.contains("evaluation.baselines"),
        .accepts_new_rules = accepts_new_rules_};
    if (const RunPaths run(options.folder); resumes_from_best(run)) {
      take_network_of(run, config);
    } else if (init_) {
      options.init = take_initial_model(config);
    }
    ProgressBar bar;
    options.on_progress = [&](double done, std::string_view stage) { bar.update(done, stage); };
    options.on_generation = [this](const Json& metrics) {
      note(generation_line(metrics));
      last_metrics_ = metrics;
      if (host.on_generation) host.on_generation(json_line(metrics));
    };
    try {
      report(train(config, options), RunPaths(options.folder));
    } catch (const FolderTaken& refusal) {
      advise_new_folder(refusal, options.folder, command_line);
    }
    return Done;
  }

 private:
  /// A run's own `config.yaml` stands for that run.
  Path folder() const {
    if (folder_) return *folder_;
    const Path file = config_name_;
    if (std::error_code ignored;
        config_name_.find(':') != std::string::npos && !exists(file, ignored)) {
      return Path("runs") / folder_name_for(find_game(config_name_).name());
    }
    const RunPaths around(file.has_parent_path() ? file.parent_path() : ".");
    return file.filename() == around.config().filename() && around.is_run() ? around.folder()
                                                                            : "runs" / file.stem();
  }

  Config read_config() {
    Config config = load_config(config_name_, expect_known_players);
    if (minutes_) overrides_.push_back("minutes=" + *minutes_);
    if (compute_.given_seed) overrides_.push_back("seed=" + std::to_string(*compute_.given_seed));
    overridden_ = apply_overrides(config, overrides_);
    expect_trainable(config);
    return config;
  }

  /// `best` may be another model by now: that of a new release, or this very run.
  bool resumes_from_best(const RunPaths& run) const {
    if (!init_ || PlayerName(*init_).kind != "best") return false;
    const std::optional<RunState> state = newest_state(run);
    return state && state->init_checksum != 0;
  }

  void take_network_of(const RunPaths& run, Config& config) const {
    const Config asked = config;
    config.fix_network(run_config(run).network);
    for (const std::string& name : overridden_) {
      if (!name.starts_with("network.") || asked.automatic.contains(name)) continue;
      const ConfigKey& key = find_config_key(name);
      key.set(config, key.get(asked));
    }
  }

  std::shared_ptr<const Model> initial_model(const Game& game) const {
    const Game* own = parse_player(*init_).own_game();
    if (own == nullptr || own->info().name != game.info().name || can_play(*own, game)) {
      return named_model(*init_, &game, compute_).model;
    }
    auto moved =
        std::make_shared<Model>(on_other_board(*named_model(*init_, own, compute_).model, game));
    calibrate_on_random_games(*moved, 0, compute_.threads);
    note(fmt::format("the weights move from {} to {}", own->name(), game.name()));
    return moved;
  }

  /// The model's size replaces the config's, unless the command line has it grow to another.
  std::shared_ptr<const Model> take_initial_model(Config& config) const {
    std::shared_ptr<const Model> model = initial_model(find_game(config.game));
    const Config asked = config;
    config.fix_network(model->size);
    for (const std::string& name : overridden_) {
      const ConfigKey& key = find_config_key(name);
      if (asked.automatic.contains(name) || key.get(asked) == key.get(config)) continue;
      const std::string own = key.get(config);
      key.set(config, key.get(asked));
      if (config.growth == 0 || !model->size.can_grow_to(config.network)) {
        throw InputError(
            fmt::format("--init has {} {}, not {}\nwith network.growth above 0, it can gain blocks "
                        "and channels",
                        name, own, key.get(asked)));
      }
    }
    if (const auto changes = config_differences(config, asked); !changes.empty()) {
      note("the network is that of --init: " + join(changes, "; "));
    }
    return model;
  }

  void report(const TrainResult& result, const RunPaths& paths) const {
    if (result.generations == result.resumed_from)
      note("this run is finished; a larger budget extends it");
    if (last_metrics_.contains("gain")) {
      note(progress_verdict(last_metrics_) +
           " Openings: " + last_metrics_["openings"].get<std::string>() + ".");
    }
    if (json_) {
      print_line(json_line({{"run", paths.folder().string()},
                            {"generations", result.generations},
                            {"best", paths.best().string()},
                            {"best_generation", result.best_generation},
                            {"seconds", result.seconds}}));
    } else {
      print_line(fmt::format("{} generations in {}. The best is {}: {}", result.generations,
                             clock_time(result.seconds),
                             result.best_generation == 0
                                 ? "the --init model"
                                 : fmt::format("generation {}", result.best_generation),
                             printable(paths.best().string())));
    }
  }

  std::string config_name_;
  std::vector<std::string> overrides_;
  std::set<std::string> overridden_;
  std::optional<std::string> folder_;
  std::optional<std::string> minutes_;
  std::optional<std::string> init_;
  ComputeOptions compute_;
  bool allows_programs_ = false;
  bool accepts_new_rules_ = false;
  bool json_ = false;
  Json last_metrics_;
};

}  // namespace

CommandPointer train_command() { return std::make_unique<Train>(); }

}  // namespace orbital
