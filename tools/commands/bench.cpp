#include <fmt/format.h>

#include "core/registry.hpp"
#include "core/support/input_error.hpp"
#include "core/support/json.hpp"
#include "nn/checkpoint.hpp"
#include "nn/inference/calibration.hpp"
#include "nn/inference/int8/kernel_choice.hpp"
#include "tools/bench/benchmark.hpp"
#include "tools/bench/profile.hpp"
#include "tools/cli/common_options.hpp"
#include "tools/terminal/output.hpp"
#include "tools/terminal/progress.hpp"
#include "training/config/automatic.hpp"
#include "training/config/config_file.hpp"
#include "training/run/run_identity.hpp"
#include "training/run/run_paths.hpp"

namespace orbital {
namespace {

/// The rest of the time goes to the generation.
constexpr double kSpeedsShare = 0.7;

struct Part {
  const char* key;
  const char* name;
  double GenerationProfile::* seconds;
};

constexpr std::array<Part, 7> kParts{{
    {"network", "self-play: the network", &GenerationProfile::network},
    {"cache", "self-play: the cache", &GenerationProfile::cache},
    {"tree", "self-play: the tree and the rules", &GenerationProfile::tree},
    {"batches", "learning: batch assembly", &GenerationProfile::batches},
    {"gradients", "learning: gradients", &GenerationProfile::gradients},
    {"optimiser", "learning: the optimiser", &GenerationProfile::optimiser},
    {"calibration", "int8 calibration", &GenerationProfile::calibration},
}};

class Bench final : public Command {
 public:
  Bench() {
    config_.game = "neutron";
    config_.fix_network({NetworkKind::Conv, 4, 32});
    compute_.threads = 1;
  }

  void declare(Arguments& arguments) override {
    arguments.describe(
        "Measure the back ends, the rules, the search and where a generation's time goes",
        "bench --game neutron --blocks 4 --channels 32",
        "Without a run, the network has random weights, and the generation is that of the game's\n"
        "shipped config. Everything runs on one thread, unless --threads gives self-play more.\n");
    arguments.positional("RUN_DIR", Arguments::Count::Optional,
                         "Measure this run's config and best model", Arguments::store_in(run_));
    const auto from_config = [&](const char* name, const char* value_name, const char* key,
                                 const char* help) {
      arguments.option(name, value_name, help, [this, key](const std::string& value) {
        find_config_key(key).set(config_, value);
        has_own_network_ = true;
      });
    };
    from_config("--game", "NAME[:KEY=VALUE,...]", "game", "The game (default neutron)");
    from_config("--kind", "conv|dense|light", "network.kind", "The kind of network (default conv)");
    from_config("--blocks", "N", "network.blocks", "Its residual blocks (default 4)");
    from_config("--channels", "N", "network.channels", "Their width (default 32)");
    arguments.option("--seconds", "S", "About how long to measure (default 7)",
                     [this](const std::string& value) {
                       seconds_ = read_number("--seconds", value, 0.01, 3600);
                     });
    compute_.declare(arguments);
    declare_json(arguments, json_);
  }

  ExitStatus run() override {
    const Model model = run_ ? take_run() : take_random_model();
    const Resources resources = compute_.resources(compute_.threads);
    ProgressBar bar;
    const Speeds speeds =
        measure_speeds(model, resources, kSpeedsShare * seconds_, compute_.seed(),
                       [&](double done) { bar.update(kSpeedsShare * done, "measuring"); });
    const GenerationProfile profile =
        profile_generation(config_, model, resources, (1 - kSpeedsShare) * seconds_);
    print(json_ ? json_line(to_json(speeds, profile)) + '\n' : view(speeds) + "\n" + view(profile));
    return Done;
  }

 private:
  Model take_run() {
    if (has_own_network_)
      throw InputError(
          "a run has its own game and network: leave out --game, --kind, --blocks and --channels");
    const RunPaths run(*run_);
    if (!run.is_run()) throw InputError(quote(*run_) + " is not a run");
    config_ = run_config(run);
    Model best = load_checkpoint(run.best());
    config_.network = best.size;
    return best;
  }

  Model take_random_model() {
    const Config asked = config_;
    const Game& game = find_game(asked.game);
    config_ = shipped_config(game.info().name).value_or(asked);
    config_.game = asked.game;
    config_.fix_network(with_choices(asked, 2).network);
    config_ = with_choices(config_, 2);
    expect_trainable(config_);
    return calibrated_random_model(game, config_.network, compute_.seed());
  }

  std::string kind() const { return network_kind_names()[static_cast<int>(config_.network.kind)]; }

  Json to_json(const Speeds& speeds, const GenerationProfile& profile) const {
    Json seconds;
    for (const Part& part : kParts) seconds[part.key] = profile.*part.seconds;
    return {{"game", config_.game},
            {"network",
             {{"kind", kind()},
              {"blocks", config_.network.blocks},
              {"channels", config_.network.channels}}},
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

  std::string view(const Speeds& speeds) const {
    TextTable table({"work", "a second", "ratio"}, "<><");
    const auto add = [&](const char* name, double rate, const std::string& ratio) {
      table.add({name, fmt::format("{:.0f}", rate), ratio});
    };
    const auto add_backend = [&](const char* name, double rate) {
      add(name, rate, fmt::format("{:.2f} x torch at batch 64", rate / speeds.torch_batch64));
    };
    add_backend("evaluations, int8", speeds.int8);
    add_backend("evaluations, eigen", speeds.eigen);
    add_backend("evaluations, torch at batch 1", speeds.torch_batch1);
    add_backend("evaluations, torch at batch 64", speeds.torch_batch64);
    add("self-play simulations", speeds.selfplay_simulations, "");
    add("random playouts", speeds.playouts, "");
    add("their steps (legal, encode, play)", speeds.playout_steps,
        fmt::format("{:.0f} for one int8 evaluation", speeds.playout_steps / speeds.int8));
    return fmt::format("{}, {} network of {} x {}, kernel {}\n\n{}", config_.game, kind(),
                       config_.network.blocks, config_.network.channels, int8::chosen_kernel().name,
                       table.str());
  }

  std::string view(const GenerationProfile& profile) const {
    double total = 0;
    for (const Part& part : kParts) total += profile.*part.seconds;
    TextTable table(
        {fmt::format("a generation of {} games", config_.selfplay.games), "seconds", "share"},
        "<>>");
    for (const Part& part : kParts) {
      const double seconds = profile.*part.seconds;
      table.add({part.name, fmt::format("{:.2f}", seconds), percent(seconds / total)});
    }
    return fmt::format("{}\nThe cache answers {} of the search's questions.\n", table.str(),
                       percent(profile.cache_hit_rate));
  }

  std::optional<std::string> run_;
  bool has_own_network_ = false;
  Config config_;
  double seconds_ = 7;
  ComputeOptions compute_;
  bool json_ = false;
};

}  // namespace

CommandPointer bench_command() { return std::make_unique<Bench>(); }

}  // namespace orbital
