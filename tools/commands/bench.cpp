#include <fmt/format.h>

#include "core/json.hpp"
#include "core/registry.hpp"
#include "nn/calibration.hpp"
#include "nn/int8/kernel_choice.hpp"
#include "tools/common_options.hpp"
#include "tools/output.hpp"
#include "tools/progress.hpp"
#include "training/benchmark.hpp"
#include "training/config_file.hpp"

namespace orbital {
namespace {

class Bench final : public Command {
 public:
  Bench() {
    config_.game = "neutron";
    config_.network = {NetworkKind::Conv, 4, 32};
    compute_.threads = 1;
  }

  void declare(Arguments& arguments) override {
    arguments.describe(
        "Measure the speed of the back ends, the rules and the search",
        "bench --game neutron --blocks 4 --channels 32",
        "The network has random weights. Everything runs on one thread, unless --threads\n"
        "gives self-play more.\n");
    const auto from_config = [&](const char* name, const char* value_name, const char* key,
                                 const char* help) {
      arguments.option(name, value_name, help, [this, key](const std::string& value) {
        find_config_key(key).set(config_, value);
      });
    };
    from_config("--game", "NAME[:KEY=VALUE,...]", "game", "The game (default neutron)");
    from_config("--kind", "conv|dense", "network.kind", "The kind of network (default conv)");
    from_config("--blocks", "N", "network.blocks", "Its residual blocks (default 4)");
    from_config("--channels", "N", "network.channels", "Their width (default 32)");
    arguments.option("--seconds", "S", "About how long to measure (default 5)",
                     [this](const std::string& value) {
                       seconds_ = read_number("--seconds", value, 0.01, 3600);
                     });
    compute_.declare(arguments);
    declare_json(arguments, json_);
  }

  ExitStatus run() override {
    expect_trainable(config_);
    const Model model = busy_model(find_game(config_.game), config_.network, compute_.seed());
    ProgressBar bar;
    const Speeds speeds =
        measure_speeds(model, compute_.resources(compute_.threads), seconds_, compute_.seed(),
                       [&](double done) { bar.update(done, "measuring"); });
    print(json_ ? json_line(to_json(speeds)) + '\n' : view(speeds));
    return Done;
  }

 private:
  std::string kind() const { return network_kind_names()[static_cast<int>(config_.network.kind)]; }

  Json to_json(const Speeds& speeds) const {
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
            {"playout_steps_per_second", speeds.playout_steps}};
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

  Config config_;
  double seconds_ = 5;
  ComputeOptions compute_;
  bool json_ = false;
};

}  // namespace

CommandPointer bench_command() { return std::make_unique<Bench>(); }

}  // namespace orbital
