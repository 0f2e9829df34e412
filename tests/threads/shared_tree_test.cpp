#include <thread>

#include "search/mcts/evaluators.hpp"
#include "tests/support/evaluators.hpp"
#include "tests/support/helpers.hpp"

namespace orbital {
namespace {

void search_together(Search& search, const EvaluatorFactory& evaluators) {
  std::vector<std::jthread> threads(4);
  for (std::jthread& thread : threads) {
    thread = std::jthread([&] { SearchWorker(evaluators()).run(search, [] { return false; }); });
  }
}

TEST(SharedTree, CountsEverySimulationOnce) {
  for (const Selection selection : {Selection::Gumbel, Selection::Puct, Selection::Uct}) {
    for (const int batch : {1, 8}) {
      const EvaluatorFactory evaluators =
          with_cache(fake_setup(selection, 0, noisy_value, batch).evaluators, 64'000);
      Search search({.selection = selection, .exhaustive = true}, 64 * kMegabyte);
      State state = state_of("gadis");
      for (int step = 0; step < 3; ++step) {
        search.begin(state, 4000, step);
        const std::uint32_t kept = search.root().visits;
        search_together(search, evaluators);
        EXPECT_EQ(search.simulations(), 4000);
        EXPECT_EQ(search.root().visits, kept + 4000);
        EXPECT_TRUE(is_at_rest(search.tree()));
        state.play(search.root().edges()[search.best_edge()].action);
      }
    }
  }
}

TEST(SharedTree, ProvesWhatOneThreadProves) {
  for (const Selection selection : {Selection::Gumbel, Selection::Puct}) {
    Search search({.selection = selection, .exhaustive = true}, 64 * kMegabyte);
    search.begin(state_of("connect4:width=4,height=4", "", "1 2 3 4 1 2 3 4"), 200'000, 0);
    search_together(search, fake_setup(selection, 0).evaluators);
    EXPECT_TRUE(search.root().proof.known);
    EXPECT_EQ(search.root().proof.for_white, 0);
    EXPECT_TRUE(is_at_rest(search.tree()));
  }
}

TEST(SharedTree, StaysWithinItsMemory) {
  Search search({}, kMegabyte);
  search.begin(state_of("neutron"), Search::kMostSimulations, 0);
  search_together(search, fake_setup(Selection::Puct, 0).evaluators);
  EXPECT_TRUE(search.is_out_of_memory());
  EXPECT_LE(search.tree().bytes(), kMegabyte);
  EXPECT_TRUE(is_at_rest(search.tree()));
}

}  // namespace
}  // namespace orbital
