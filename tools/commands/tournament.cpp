#include "training/tournament.hpp"

#include <fmt/format.h>

#include "tools/cli/common_options.hpp"
#include "tools/commands/table_options.hpp"

namespace orbital {
namespace {

std::string sprt_view(const SprtResult& sprt, const std::string& first_player) {
  const auto [elo0, elo1] = sprt.test;
  const std::array<std::string, 3> verdicts{
      "undecided; allow more --games or openings",
      fmt::format("H0: the lead is {} Elo or less, rather than {}", elo0, elo1),
      fmt::format("H1: the lead is {} Elo or more, rather than {}", elo1, elo0)};
  return fmt::format("SPRT for {}: {} (log-likelihood ratio {:.2f}, bounds ±{:.2f})\n",
                     printable(first_player), verdicts[static_cast<int>(sprt.verdict())],
                     sprt.log_likelihood_ratio, Sprt::bound());
}

std::string match_view(const MatchResult& match, const std::vector<std::string>& names) {
  const int leader = match.leader();
  return fmt::format("Match to {}: {} {} by {} points to {}\n", match.target,
                     printable(names[leader]), match.is_won() ? "wins" : "stands, unfinished,",
                     match.points[leader], match.points[1 - leader]);
}

}  // namespace

ExitStatus tournament_command(Arguments& arguments) {
  TournamentRequest request;
  TableOptions table;
  arguments.describe(
      "tournament runs/neutron mcts:sims=1000 greedy --games 100",
      players_help() +
          "Here a run also takes checkpoints=N or all, and then stands for so many of them.\n");
  arguments.list("PLAYER", request.players, "Two or more; or one run, to rate its checkpoints");
  arguments.integer("--games", request.games, TournamentRequest::kGames,
                    "Games for each pair (default 100; 20 for one run; with --sprt or --match, "
                    "the most: 2000)");
  arguments.flag("--gauntlet", request.is_gauntlet, "Only the first player meets the others");
  arguments.text("--openings", "doubt|random|FILE", request.openings,
                 "Those whose result is most in doubt (default), random ones, or JSON Lines");
  arguments.flag("--shuffle", request.shuffles,
                 "Take the file's openings in an order that --seed decides");
  arguments.text("--out", "FILE", request.out, "Write the games as JSON Lines, or to FILE.sgf");
  arguments.flag("--resume", request.resumes,
                 "Keep the games in --out, and play only those missing");

  arguments.option("--sprt", "E0,E1",
                   "Stop once the first player's lead is shown to be E0 or E1 Elo",
                   [&](const std::string& value) { request.sprt = parse_sprt(value); });
  arguments.integer("--match", request.match_points, TournamentRequest::kMatchPoints,
                    "Stop once a player has this many points");
  declare_position(arguments, request.position);
  declare_long_job(arguments, request);
  table.parse(arguments);

  request.table = table.request();
  const auto print_games = [&](const TournamentResult& result) {
    const std::vector<std::string>& names = result.table.standings.names;
    std::string verdict;
    if (result.stopping.sprt) verdict = sprt_view(*result.stopping.sprt, names[0]);
    if (result.stopping.match) verdict = match_view(*result.stopping.match, names);
    if (result.is_interrupted) {
      verdict += request.out ? "These are the games so far; --resume plays the rest.\n"
                             : "These are the games so far.\n";
    }
    table.print_table(result.table, result.json(), verdict);
  };
  request.on_interrupt = print_games;
  print_games(tournament(request));
  return Done;
}

}  // namespace orbital
