#include "training/analyse.hpp"

#include <atomic>
#include <chrono>
#include <future>

#include "core/support/interrupt.hpp"
#include "tools/cli/common_options.hpp"
#include "tools/terminal/views.hpp"
#include "training/players/player_name.hpp"

namespace orbital {

namespace {

constexpr std::size_t kRowsInProgress = 8;
/// A solver or an outside engine cannot be stopped, and then the program leaves without a table.
constexpr std::chrono::seconds kLongestWaitForTable{5};

std::string result_view(const AnalyseResult& result) {
  const auto& [state, analysis, review] = result;
  return position_view(state) + "\n" +
         (review ? review_view(state, *review)
                 : analysis_view(state, analysis, SIZE_MAX) + ownership_view(state, analysis)) +
         (analysis.tree ? "\n" + tree_view(state, *analysis.tree) : "");
}

}  // namespace

ExitStatus analyse_command(Arguments& arguments) {
  AnalyseRequest request;
  std::optional<BatchRequest> batch;
  arguments.describe("analyse --game neutron --moves \"a1-a4\" --sims 100000", players_help());
  arguments.optional("PLAYER", request.player, "Who analyses (default best:sims=10000)");
  arguments.integer("--sims", request.simulations, {0, Search::kMostSimulations},
                    "Simulations, in place of the player's own");
  arguments.integer("--ms", request.milliseconds, {1, kMostMilliseconds},
                    "Milliseconds to think, in place of the player's own limit");
  arguments.integer("--lines", request.options.lines, AnalysisOptions::kLines,
                    "Search this many of the best steps about equally");
  arguments.option("--only", "\"STEP ...\"", "Search only these first steps",
                   [&](const std::string& steps) {
                     request.options.only = split_words(steps, ",");
                     if (request.options.only.empty()) throw InputError("--only needs a step");
                   });
  arguments.flag("--review", request.reviews,
                 "Judge every step of --moves, and mark those that lost the most");
  arguments.text("--out", "FILE", request.out,
                 "Write the reviewed game, with marks, comments and the better lines");
  arguments.integer("--tree", request.options.tree_depth, AnalysisOptions::kTreeDepths,
                    "Add the search's tree, this many steps deep");
  declare_position(arguments, request.position);
  declare_batch(arguments, batch);
  declare_compute(arguments, request.compute);
  const bool json = parse_with_json(arguments);

  if (batch) return batch_status(analyse_batch(request, *batch));
  if (request.reviews) return print_result(analyse(request), json, result_view);

  // The program exits when the handler returns, so that waits until the table is out.
  std::atomic<bool> is_interrupted = false;
  std::promise<void> printed;
  const InterruptHandler handler([&, done = printed.get_future().share()] {
    is_interrupted = true;
    done.wait_for(kLongestWaitForTable);
  });
  request.options.should_stop = [&] { return is_interrupted.load(); };
  request.on_progress =
      analysis_progress(std::max<std::size_t>(kRowsInProgress, request.options.lines));
  print_result(analyse(request), json, result_view);
  printed.set_value();
  return Done;
}

}  // namespace orbital
