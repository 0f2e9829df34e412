#include <span>

#include <fmt/format.h>

#include "tools/cli/common_options.hpp"
#include "tools/terminal/output.hpp"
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

}  // namespace

ExitStatus balance_command(Arguments& arguments) {
  BalanceRequest request;
  arguments.describe("balance atoms atoms:sacrifice=true --minutes 2");
  arguments.positional("GAME", Arguments::Count::Any,
                       "A game with its options; or KEY=VALUE, as in `train`, for every run",
                       [&](const std::string& word) {
                         if (word.find('=') < word.find(':')) {
                           request.overrides.emplace_back(word);
                         } else {
                           request.games.push_back(word);
                         }
                       });
  declare_minutes(arguments, request.overrides, "Training for each game (default 1)");
  arguments.integer("--games", request.games_each, {1, 10'000'000},
                    "Games for each strength of player (default 400)");
  arguments.seconds(request.solver_seconds, "Time to look for each exact value (default 5)");
  declare_run(arguments, request, "Where the runs and balance.html go (default balance)");
  const bool json = parse_with_json(arguments);

  try {
    return print_result(measure_balance(request), json, balance_view);
  } catch (const FolderTaken& refusal) {
    advise_new_folder(refusal, request.folder(), arguments.command_line());
  }
}

}  // namespace orbital
