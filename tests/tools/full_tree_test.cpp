#include "search/mcts/evaluators.hpp"
#include "tests/support/helpers.hpp"
#include "tools/terminal/views.hpp"
#include "training/players/analysts.hpp"

namespace orbital {
namespace {

TEST(FullTree, ShowsInEveryFormOfAnAnalysis) {
  State state(find_game("connect4"));
  state.play(state.legal_actions()[0]);
  for (const bool is_full : {false, true}) {
    SearchSetup setup{make_rollout_evaluator};
    setup.settings.exhaustive = true;
    setup.tree_bytes = 1 << 20;
    setup.limits.simulations = is_full ? 1'000'000 : 10;
    const Analyst analyst = [&](const State& position) {
      Searcher searcher(setup);
      return analyse(searcher, position, setup.limits);
    };
    const Analysis analysis = analyst(state);
    const std::vector<StepReview> reviews = review(analyst, state);
    EXPECT_EQ(analysis_json(state, analysis)["out_of_memory"], is_full);
    EXPECT_EQ(review_json(state, reviews)["out_of_memory"], is_full);
    for (const std::string& text : {analysis_view(state, analysis, 1), review_view(state, reviews)})
      EXPECT_EQ(text.find("tree full") != std::string::npos, is_full) << text;
  }
}

}  // namespace
}  // namespace orbital
