#include "training/study/balance.hpp"

#include <fmt/format.h>

#include "core/registry.hpp"
#include "core/support/log.hpp"
#include "core/support/output_file.hpp"
#include "tools/cli/common_options.hpp"
#include "tools/cli/folder_advice.hpp"
#include "tools/terminal/balance_view.hpp"
#include "tools/terminal/output.hpp"
#include "tools/terminal/progress.hpp"
#include "training/config/config_file.hpp"

namespace orbital {
namespace {

class BalanceCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.describe("Train an agent for each game, and show how even, drawish and long it is",
                       "balance atoms atoms:sacrifice=true --minutes 2");
    arguments.positional("GAME", Arguments::Count::Any,
                         "A game with its options; or KEY=VALUE, as in `train`, for every run",
                         [this](const std::string& word) {
                           (word.find('=') < word.find(':') ? overrides_ : games_).push_back(word);
                         });
    arguments.option(
        "--minutes", "M", "Training for each game (default 1)",
        [this](const std::string& value) { overrides_.push_back("minutes=" + value); });
    arguments.integer("--games", plan_.games, 1, 10'000'000,
                      "Games for each strength of player (default 400)");
    arguments.option("--seconds", "S", "Time to look for each exact value (default 5)",
                     [this](const std::string& value) {
                       plan_.solver_seconds = read_number("--seconds", value, 0.001, 1e7);
                     });
    arguments.text("--out", "DIR", folder_, "Where the runs and balance.html go (default balance)");
    declare_allow_programs(arguments, allows_programs_);
    compute_.declare(arguments);
    declare_json(arguments, json_);
  }

  ExitStatus run() override {
    const Path folder = folder_.value_or("balance");
    std::vector<Balance> variants;
    try {
      variants = study(read_configs(), folder);
    } catch (const FolderTaken& refusal) {
      advise_new_folder(refusal, folder, command_line);
    }
    const Path report = folder / "balance.html";
    write_file_atomically(report, balance_page(variants));
    Json json{{"report", report.string()}};
    for (const Balance& balance : variants) json["variants"].push_back(balance_json(balance));
    print_line(json_ ? json_line(json)
                     : fmt::format("{}\nThe report is {}", balance_view(variants),
                                   printable(report.string())));
    return Done;
  }

 private:
  std::vector<Config> read_configs() {
    if (games_.empty()) throw InputError("name at least one game, such as neutron:size=7");
    if (compute_.given_seed) overrides_.push_back(fmt::format("seed={}", *compute_.given_seed));
    std::vector<Config> configs;
    for (const std::string& name : games_) {
      Config config = balance_config(find_game(name));
      const std::set<std::string> typed = apply_overrides(config, overrides_);
      if (typed.contains("evaluation.baselines")) allows_programs_ = true;
      if (typed.contains("game")) throw InputError("name each game by itself, without game=");
      if (std::ranges::count(configs, config.game, &Config::game) > 0)
        throw InputError(quote(config.game) + " is named twice");
      expect_trainable(config);
      configs.push_back(config);
    }
    return configs;
  }

  std::vector<Balance> study(const std::vector<Config>& configs, const Path& folder) const {
    std::vector<PlannedRun> runs;
    runs.reserve(configs.size());
    for (const Config& config : configs)
      runs.push_back({RunPaths(folder / folder_name_for(config.game)), config});
    expect_comparable(runs);
    std::vector<Balance> variants;
    for (const auto& [paths, config] : runs) {
      note(fmt::format("game {} of {}: {}", variants.size() + 1, configs.size(),
                       printable(config.game)));
      ProgressBar bar;
      TrainOptions options{paths.folder(), compute_.resources(compute_.threads)};
      options.command = command_line;
      options.allows_programs = allows_programs_;
      options.on_progress = [&](double done, std::string_view stage) { bar.update(done, stage); };
      variants.push_back(study_balance(config, options, plan_));
    }
    return variants;
  }

  std::vector<std::string> games_;
  std::vector<std::string> overrides_;
  BalancePlan plan_;
  std::optional<std::string> folder_;
  ComputeOptions compute_;
  bool allows_programs_ = false;
  bool json_ = false;
};

}  // namespace

CommandPointer balance_command() { return std::make_unique<BalanceCommand>(); }

}  // namespace orbital
