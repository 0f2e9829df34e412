#include <fmt/format.h>

#include "core/checks/conformance.hpp"
#include "nn/inference/device_name.hpp"
#include "tools/cli/common_options.hpp"
#include "tools/terminal/output.hpp"
#include "training/check_device.hpp"

namespace orbital {
namespace {

std::string check_view(const CheckResult& result) {
  std::string text;
  for (const auto& [game, report] : result.variants) {
    if (report.violations.empty())
      text += fmt::format("ok      {}: {} in {} positions\n", game,
                          join(conformance_checks(), ", "), report.positions);
    for (const Violation& violation : report.violations) {
      text += fmt::format(
          "{}  {}, {}: {}\n        in position \"{}\"\n        reached by --moves \"{}\"\n",
          bold("FAILED"), game, violation.check, violation.explanation, violation.position,
          join(violation.moves, " "));
    }
  }
  return text;
}

std::string device_view(const DeviceCheck& result) {
  std::string text;
  for (const auto& [key, value] : result.setting) text += fmt::format("{}: {}\n", key, trim(value));
  TextTable errors({"network", "compared", "error", "allowed", ""}, "<<>><");
  TextTable speeds({"positions a second", "on the device", "on one core, in float32"}, "<>>");
  for (const DeviceComparison& comparison : result.comparisons) {
    const std::string kind(network_kind_names()[static_cast<int>(comparison.network.kind)]);
    if (!comparison.error.empty())
      text += fmt::format("\n{}  {}: {}\n", bold("FAILED"), kind, comparison.error);
    for (const Deviation& deviation : comparison.deviations) {
      errors.add({kind, deviation.what, fmt::format("{:.2g}", deviation.found),
                  fmt::format("{}", deviation.allowed), deviation.passes() ? "ok" : "FAILED"});
    }
    const auto add_speed = [&](const char* what, double Throughput::* speed) {
      speeds.add({kind + what, fmt::format("{:.0f}", comparison.on_device.*speed),
                  fmt::format("{:.0f}", comparison.on_cpu.*speed)});
    };
    add_speed(", evaluated", &Throughput::evaluations_each_second);
    add_speed(", learned from", &Throughput::learned_each_second);
  }
  return fmt::format("{}\n{}\n{}\n{}\n", text, errors.str(), speeds.str(),
                     result.passes() ? "The device agrees with the CPU."
                                     : "The device FAILED. Put all of this into a bug report.");
}

}  // namespace

ExitStatus check_command(Arguments& arguments) {
  CheckRequest request;
  arguments.describe("check gadis:rim=WW..BB..");
  arguments.optional("GAME", request.game,
                     "With no options, each option's values are tried in turn");
  std::optional<std::string> device;
  arguments.option("--device", "cpu|cuda[:N]", "Compare this device with the CPU, in GAME or in Go",
                   [&](const std::string& value) { device = checked_device(value); });
  arguments.integer("--games", request.games, {1, 10'000'000},
                    "Random games for each variant (default 200)");
  arguments.integer("--seed", request.seed, Compute::kSeeds, "Seed of those games (default 1)");
  declare_threads(arguments, request.threads);
  const bool json = parse_with_json(arguments);

  if (device) {
    DeviceCheckRequest on_device{
        .compute = {static_cast<std::int64_t>(request.seed), request.threads, *device}};
    if (!request.game.empty()) on_device.game = request.game;
    const DeviceCheck result = check_device(on_device);
    print_result(result, json, device_view);
    return result.passes() ? Done : Failed;
  }
  if (request.game.empty()) throw InputError("GAME is required, unless you give --device");
  const CheckResult result = check(request);
  print_result(result, json, check_view);
  return result.passes() ? Done : Failed;
}

}  // namespace orbital
