#include "tools/bench/bench.hpp"

#include <fmt/format.h>

#include "nn/inference/int8/backend.hpp"
#include "tools/cli/common_options.hpp"
#include "tools/terminal/output.hpp"

namespace orbital {
namespace {

std::string speeds_view(const BenchResult& result) {
  const Speeds& speeds = result.speeds;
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
  return fmt::format("{}, {} network of {} x {}, kernel {}\n\n{}", result.config.game,
                     result.kind(), result.config.network.blocks, result.config.network.channels,
                     int8::chosen_kernel().name, table.str());
}

std::string profile_view(const BenchResult& result) {
  const GenerationProfile& profile = result.profile;
  double total = 0;
  for (const ProfilePart& part : kProfileParts) total += profile.*part.seconds;
  TextTable table(
      {fmt::format("a generation of {} games", result.config.selfplay.games), "seconds", "share"},
      "<>>");
  for (const ProfilePart& part : kProfileParts) {
    const double seconds = profile.*part.seconds;
    table.add({part.name, fmt::format("{:.2f}", seconds), percent(seconds / total)});
  }
  return fmt::format("{}\nThe cache answers {} of the search's questions.\n", table.str(),
                     percent(profile.cache_hit_rate));
}

}  // namespace

ExitStatus bench_command(Arguments& arguments) {
  BenchRequest request;
  arguments.describe(
      "bench --game neutron --blocks 4 --channels 32",
      "Without a run, the network has random weights, and the generation is that of the game's\n"
      "shipped config. Everything runs on one thread, unless --threads gives self-play more.\n");
  arguments.optional("RUN_DIR", request.run, "Measure this run's config and best model");
  const auto from_config = [&](const char* name, const char* value_name, const char* key,
                               const char* help) {
    arguments.option(name, value_name, help, [&, key](const std::string& value) {
      request.overrides.emplace_back(key, value);
    });
  };
  from_config("--game", "NAME[:KEY=VALUE,...]", "game", "The game (default neutron)");
  from_config("--kind", "conv|dense|light", "network.kind", "The kind of network (default conv)");
  from_config("--blocks", "N", "network.blocks", "Its residual blocks (default 4)");
  from_config("--channels", "N", "network.channels", "Their width (default 32)");
  arguments.seconds(request.seconds, "About how long to measure (default 7)");
  declare_long_job(arguments, request);
  const bool json = parse_with_json(arguments);

  return print_result(bench(request), json, [](const BenchResult& result) {
    return speeds_view(result) + "\n" + profile_view(result);
  });
}

}  // namespace orbital
