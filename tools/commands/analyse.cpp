#include "training/analyse.hpp"

#include "tools/cli/common_options.hpp"
#include "tools/terminal/views.hpp"

namespace orbital {

ExitStatus analyse_command(Arguments& arguments) {
  AnalyseRequest request;
  std::optional<BatchRequest> batch;
  arguments.describe("analyse --game neutron --moves \"a1-a4\" --sims 100000", players_help());
  arguments.optional("PLAYER", request.player, "Who analyses (default best:sims=10000)");
  arguments.integer("--sims", request.simulations, {0, Search::kMostSimulations},
                    "Simulations, in place of the player's own");
  arguments.flag("--review", request.reviews,
                 "Judge every step of --moves, and mark those that lost the most");
  arguments.integer("--tree", request.tree_depth, kTreeDepths,
                    "Add the search's tree, this many steps deep");
  declare_position(arguments, request.position);
  declare_batch(arguments, batch);
  declare_compute(arguments, request.compute);
  const bool json = parse_with_json(arguments);

  if (batch) return batch_status(analyse_batch(request, *batch));
  return print_result(analyse(request), json, [](const AnalyseResult& result) {
    return position_view(result.state) + "\n" +
           (result.review ? review_view(result.state, *result.review)
                          : analysis_view(result.state, result.analysis, SIZE_MAX)) +
           (result.analysis.tree ? "\n" + tree_view(result.state, *result.analysis.tree) : "");
  });
}

}  // namespace orbital
