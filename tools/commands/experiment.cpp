#include "training/study/experiment.hpp"

#include <fmt/format.h>

#include "core/support/log.hpp"
#include "tools/cli/common_options.hpp"
#include "tools/cli/folder_advice.hpp"
#include "tools/terminal/output.hpp"
#include "tools/terminal/progress.hpp"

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

Json measure_json(const std::optional<Measure>& measure) {
  if (!measure) return nullptr;
  return {{"mean", measure->mean.value},
          {"low", measure->mean.low},
          {"high", measure->mean.high},
          {"by_seed", measure->by_seed}};
}

class ExperimentCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.describe("Train variants of a config on equal budgets, and compare them",
                       "experiment widths.yaml", kFileHelp);
    arguments.positional("FILE", Arguments::Count::One, "The experiment",
                         Arguments::store_in(file_));
    arguments.text("--out", "DIR", folder_, "Where its runs go (default experiments/NAME)");
    declare_allow_programs(arguments, allows_programs_);
    compute_.declare(arguments);
    declare_json(arguments, json_);
  }

  ExitStatus run() override {
    const Experiment experiment = load_experiment(file_);
    TrainOptions options{folder_ ? Path(*folder_) : "experiments" / Path(file_).stem(),
                         compute_.resources(compute_.threads)};
    options.command = command_line;
    options.allows_programs = allows_programs_;
    std::optional<ProgressBar> bar;
    options.on_progress = [&](double done, std::string_view stage) { bar->update(done, stage); };
    int number = 0;
    try {
      train_variants(experiment, options, [&](const Variant& variant, std::int64_t seed) {
        bar.emplace();
        note(fmt::format("run {} of {}: {}, seed {}", ++number,
                         experiment.variants.size() * experiment.seeds.size(), variant.name, seed));
      });
    } catch (const FolderTaken& refusal) {
      advise_new_folder(refusal, options.folder, command_line);
    }
    bar.emplace();
    const std::vector<VariantResult> results =
        compare_variants(experiment, options, compute_.seed());
    bar.reset();
    print(json_ ? json_line(to_json(experiment, results, options.folder)) + '\n'
                : view(experiment, results));
    return Done;
  }

 private:
  static Json to_json(const Experiment& experiment, const std::vector<VariantResult>& results,
                      const Path& folder) {
    Json variants = Json::array();
    for (std::size_t i = 0; i < results.size(); ++i) {
      const Variant& variant = experiment.variants[i];
      std::vector<std::string> runs;
      runs.reserve(experiment.seeds.size());
      for (const std::int64_t seed : experiment.seeds) {
        runs.push_back(experiment_run(folder, variant, seed).string());
      }
      variants.push_back(
          {{"name", variant.name},
           {"runs", runs},
           {"cpu_seconds", results[i].cpu_seconds ? Json(*results[i].cpu_seconds) : Json()},
           {"cores_busy", results[i].cores_busy ? Json(*results[i].cores_busy) : Json()},
           {"elo", measure_json(results[i].elo)},
           {"error_rate", measure_json(results[i].error_rate)}});
    }
    const Config& shared = experiment.variants.front().config;
    const auto [unit, amount] = shared.budget.limit();
    Json json{{"game", shared.game},
              {"budget", {{unit, amount}}},
              {"openings", name_of(experiment.openings.kind)},
              {"seeds", experiment.seeds},
              {"player", experiment.player},
              {"variants", variants}};
    if (unit == "minutes") json["minutes"] = amount;
    return json;
  }

  static std::string view(const Experiment& experiment, const std::vector<VariantResult>& results) {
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

  std::string file_;
  std::optional<std::string> folder_;
  ComputeOptions compute_;
  bool allows_programs_ = false;
  bool json_ = false;
};

}  // namespace

CommandPointer experiment_command() { return std::make_unique<ExperimentCommand>(); }

}  // namespace orbital
