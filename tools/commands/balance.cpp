#include <span>

#include <fmt/format.h>

#include "tools/cli/common_options.hpp"
#include "tools/cli/run_options.hpp"
#include "tools/terminal/output.hpp"
#include "tools/terminal/progress.hpp"
#include "training/measure_balance.hpp"

namespace orbital {
namespace {

std::string rows_view(const TextRows& rows) {
  TextTable table(rows[0], '<' + std::string(rows[0].size() - 1, '>'));
  for (const auto& row : std::span(rows).subspan(1)) table.add(row);
  return table.str();
}

std::string balance_view(const BalanceResult& result) {
  std::string view;
  for (const Balance& balance : result.variants)
    view +=
        fmt::format("{}\n{}\n", bold(printable(title_of(balance))), rows_view(stage_rows(balance)));
  return fmt::format("{}{}\n{}\nThe report is {}\n", view, bold(kBalanceSummary),
                     rows_view(variant_rows(result.variants)), printable(result.report.string()));
}

class BalanceCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.describe("Train an agent for each game, and show how even, drawish and long it is",
                       "balance atoms atoms:sacrifice=true --minutes 2");
    arguments.positional("GAME", Arguments::Count::Any,
                         "A game with its options; or KEY=VALUE, as in `train`, for every run",
                         [this](const std::string& word) {
                           if (word.find('=') < word.find(':')) {
                             request_.overrides.emplace_back(word);
                           } else {
                             request_.games.push_back(word);
                           }
                         });
    declare_minutes(arguments, request_.overrides, "Training for each game (default 1)");
    arguments.integer("--games", request_.plan.games, {1, 10'000'000},
                      "Games for each strength of player (default 400)");
    arguments.seconds(request_.plan.solver_seconds,
                      "Time to look for each exact value (default 5)");
    declare_run(arguments, request_, "Where the runs and balance.html go (default balance)");
    declare_json(arguments, json_);
  }

  ExitStatus run() override {
    ProgressBar bar;
    request_.on_progress = bar.reporter();
    request_.command = command_line;
    try {
      return print_result(measure_balance(request_), json_, balance_view);
    } catch (const FolderTaken& refusal) {
      advise_new_folder(refusal, request_.folder(), command_line);
    }
  }

 private:
  BalanceRequest request_;
  bool json_ = false;
};

}  // namespace

CommandPointer balance_command() { return std::make_unique<BalanceCommand>(); }

}  // namespace orbital
