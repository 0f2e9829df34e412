#include "training/score.hpp"

#include <fmt/format.h>

#include "tools/cli/common_options.hpp"
#include "tools/terminal/output.hpp"

namespace orbital {
namespace {

std::string score_view(const ScoreResult& result) {
  TextTable kinds({"kind", "errors"}, "<>");
  for (const auto& [kind, count] : result.kinds)
    kinds.add({replace_all(kind, "_", " "), std::to_string(count)});
  TextTable worst({"#", "position", "chosen", "kind", "best"}, "><<<<");
  for (const ListedError& error : result.worst)
    worst.add({std::to_string(error.number), error.position, error.chosen, error.kind,
               join(error.best, " ")});
  return fmt::format(
      "{} errors in {} positions: {}\na step gives away {:.6f} of the score on average\n\n{}{}",
      result.score.errors.size(), result.score.positions, percent(result.score.error_rate()),
      result.score.mean_loss, kinds.str(), result.worst.empty() ? "" : "\n" + worst.str());
}

std::string comparison_view(const ScoreComparison& comparison) {
  TextTable table(
      {"player", "errors (95% interval)", "points above the first (95% interval)", "mean loss"},
      "<>>>");
  std::string details;
  for (const auto& [name, result, difference] : comparison.rows) {
    table.add({name, percent(result.score.error_rate()),
               &result == &comparison.rows[0].result
                   ? "-"
                   : fmt::format("{:+.2f} ({:+.2f} to {:+.2f})", 100 * difference.value,
                                 100 * difference.low, 100 * difference.high),
               fmt::format("{:.6f}", result.score.mean_loss)});
    if (!result.worst.empty()) details += "\n" + printable(name) + ": " + score_view(result);
  }
  return fmt::format("{}\nAll met the same {} positions.\n{}", table.str(),
                     comparison.rows[0].result.score.positions, details);
}

}  // namespace

ExitStatus score_command(Arguments& arguments) {
  ScoreRequest request;
  std::vector<PlayerChoice> rivals;
  arguments.describe("score runs/neutron:sims=100 --suite suite.jsonl --worst 5", players_help());
  arguments.required("PLAYER", request.player, "Who is measured");
  arguments.list("RIVAL", rivals,
                 "More players, each compared with the first on the same positions");
  arguments.text("--suite", "FILE", request.suite_file,
                 "Solved positions as JSON Lines (default: the game's shipped suite)");
  arguments.integer("--worst", request.worst, {0, 1'000'000'000},
                    "List this many of the worst errors");
  declare_game(arguments, request.game_name);
  declare_long_job(arguments, request);
  const bool json = parse_with_json(arguments);

  if (!rivals.empty()) return print_result(compare_scores(request, rivals), json, comparison_view);
  return print_result(score(request), json, score_view);
}

}  // namespace orbital
