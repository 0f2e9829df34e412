#include "training/train.hpp"

#include <fmt/format.h>

#include "tools/cli/common_options.hpp"
#include "tools/terminal/output.hpp"
#include "training/report/run_report.hpp"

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

std::string train_view(const TrainResult& result) {
  return fmt::format(
      "{} generations in {}. The best is {}: {}\n", result.generations, clock_time(result.seconds),
      result.best_generation == 0 ? "the --init model"
                                  : fmt::format("generation {}", result.best_generation),
      printable(RunPaths(result.folder).best().string()));
}

}  // namespace

ExitStatus train_command(Arguments& arguments) {
  TrainRequest request;
  arguments.describe("train neutron --minutes 5 selfplay.sims=64", keys_help());
  arguments.required("CONFIG", request.config,
                     "A YAML file, a game, or one of: " + join(shipped_config_names(), ", "));
  arguments.list("OVERRIDE", request.overrides, "KEY=VALUE, in place of the config's");
  declare_minutes(arguments, request.overrides, "Fit the whole run to this wall-clock time");
  arguments.text("--init", "PLAYER", request.init, "Start from this model's weights");
  arguments.flag("--accept-new-rules", request.accepts_new_rules,
                 "Go on with a run although its game's code has changed");
  declare_run(arguments, request, "The run's folder (default runs/NAME)");
  const bool json = parse_with_json(arguments);

  Json last;
  request.on_generation = [&](const Json& metrics) { note(generation_view(last = metrics)); };
  try {
    const std::optional<TrainResult> result = train(request);
    if (!result) return Done;
    if (result->generations == result->resumed_from)
      note("this run is finished; a larger budget extends it");
    if (last.contains("gain"))
      note(progress_verdict(last) + " Openings: " + last["openings"].get<std::string>() + ".");
    return print_result(*result, json, train_view);
  } catch (const FolderTaken& refusal) {
    advise_new_folder(refusal, refusal.folder, arguments.command_line());
  }
}

}  // namespace orbital
