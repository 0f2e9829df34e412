#include <fmt/format.h>

#include "tools/cli/common_options.hpp"
#include "tools/terminal/output.hpp"
#include "training/run_experiment.hpp"
#include "training/study/experiment_report.hpp"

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
    "  reference: mcts        # rate every run against this player, and draw the curves\n"
    "  points: 10             # at so many even points of the budget\n"
    "  variants:\n"
    "    base: {}\n"
    "    wide: {network.channels: 256, learner.reuse: 2}\n";

std::string experiment_view(const ExperimentResult& result) {
  const TextRows rows = result_rows(result);
  TextTable table(rows[0], "<" + std::string(rows[0].size() - 1, '>'));
  for (const std::vector<std::string>& row : std::span(rows).subspan(1)) table.add(row);
  return fmt::format("{}\n{}\nThe report is {}\n", table.str(),
                     experiment_conditions(result.experiment),
                     printable((result.folder / "report.html").string()));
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
