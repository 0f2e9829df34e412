#include "training/analyse.hpp"

#include "tools/cli/common_options.hpp"
#include "tools/terminal/analysis_view.hpp"

namespace orbital {
namespace {

class AnalyseCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.describe("Analyse a position, or review a game",
                       "analyse --game neutron --moves \"a1-a4\" --sims 100000", players_help());
    arguments.positional("PLAYER", Arguments::Count::Optional,
                         "Who analyses (default best:sims=10000)",
                         Arguments::store_in(request_.player));
    arguments.integer("--sims", request_.simulations, {0, Search::kMostSimulations},
                      "Simulations, in place of the player's own");
    arguments.flag("--review", request_.reviews,
                   "Judge every step of --moves, and mark those that lost the most");
    declare_position(arguments, request_.position);
    declare_batch(arguments, batch_);
    declare_compute(arguments, request_.compute);
    declare_json(arguments, json_);
  }

  ExitStatus run() override {
    if (batch_) return batch_status(analyse_batch(request_, *batch_));
    return print_result(analyse(request_), json_, [](const AnalyseResult& result) {
      return position_view(result.state) + "\n" +
             (result.review ? review_view(result.state, *result.review)
                            : analysis_view(result.state, result.analysis, SIZE_MAX));
    });
  }

 private:
  AnalyseRequest request_;
  std::optional<BatchRequest> batch_;
  bool json_ = false;
};

}  // namespace

CommandPointer analyse_command() { return std::make_unique<AnalyseCommand>(); }

}  // namespace orbital
