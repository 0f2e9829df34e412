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
  return fmt::format("{} errors in {} positions: {}\n\n{}{}", result.score.errors.size(),
                     result.score.positions, percent(result.score.error_rate()), kinds.str(),
                     result.worst.empty() ? "" : "\n" + worst.str());
}

}  // namespace

ExitStatus score_command(Arguments& arguments) {
  ScoreRequest request;
  arguments.describe("score runs/neutron:sims=100 --suite suite.jsonl --worst 5", players_help());
  arguments.required("PLAYER", request.player, "Who is measured");
  arguments.text("--suite", "FILE", request.suite_file,
                 "Solved positions as JSON Lines (default: the game's shipped suite)");
  arguments.integer("--worst", request.worst, {0, 1'000'000'000},
                    "List this many of the worst errors");
  declare_game(arguments, request.game_name);
  declare_long_job(arguments, request);
  const bool json = parse_with_json(arguments);

  return print_result(score(request), json, score_view);
}

}  // namespace orbital
