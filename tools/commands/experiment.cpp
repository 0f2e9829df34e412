#include <cmath>

#include <fmt/format.h>

#include "tools/cli/common_options.hpp"
#include "tools/terminal/output.hpp"
#include "training/run_experiment.hpp"

namespace orbital {
namespace {

constexpr const char* kFileHelp =
    "The file is YAML. Only config and variants are needed:\n"
    "  config: connect4       # a shipped config, or a file\n"
    "  minutes: 2             # for each run; or cpu_minutes, or generations (default: the "
    "config's)\n"
    "  seeds: [1, 2, 3]\n"
    "  player: sims=100       # how the models search when they are compared\n"
    "  games: 200             # for each pair of variants and each seed\n"
    "  openings: doubt        # or random, or a file\n"
    "  suite: positions.jsonl # default: the game's shipped one\n"
    "  variants:\n"
    "    base: {}\n"
    "    wide: {network.channels: 256, learner.reuse: 2}\n";

std::string experiment_view(const ExperimentResult& result) {
  const Experiment& experiment = result.experiment;
  const std::vector<VariantResult>& results = result.results;
  TextTable table(
      {"variant", "Elo (95% interval)", "suite errors (95% interval)", "CPU time", "cores busy"},
      "<>>>>");
  for (std::size_t i = 0; i < results.size(); ++i) {
    const auto& [elo, errors, cpu_seconds, cores_busy] = results[i];
    table.add({experiment.variants[i].name,
               elo ? fmt::format("{:+} ({:+} to {:+})", std::lround(elo->mean.value),
                                 std::lround(elo->mean.low), std::lround(elo->mean.high))
                   : "-",
               errors ? percent(errors->mean) : "-", cpu_seconds ? clock_time(*cpu_seconds) : "-",
               cores_busy ? percent(*cores_busy) : "-"});
  }
  const Config& shared = experiment.variants.front().config;
  return fmt::format("{}\n{}, {} {} a run, searching with {}. Openings: {}. {}\n", table.str(),
                     shared.game, shared.budget.limit().second, shared.budget.limit().first,
                     printable(experiment.player), name_of(experiment.openings.kind),
                     experiment.seeds.size() == 1
                         ? "With one seed, the intervals leave out how runs differ."
                         : fmt::format("Means of {} seeds.", experiment.seeds.size()));
}

}  // namespace

ExitStatus experiment_command(Arguments& arguments) {
  ExperimentRequest request;
  arguments.describe("experiment widths.yaml", kFileHelp);
  arguments.required("FILE", request.file, "The experiment");
  declare_run(arguments, request, "Where its runs go (default experiments/NAME)");
  const bool json = parse_with_json(arguments);

  try {
    return print_result(run_experiment(request), json, experiment_view);
  } catch (const FolderTaken& refusal) {
    advise_new_folder(refusal, request.folder(), arguments.command_line());
  }
}

}  // namespace orbital
