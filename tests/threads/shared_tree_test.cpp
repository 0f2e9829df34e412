#include <thread>

#include "search/mcts/evaluators.hpp"
#include "search/solver/solver.hpp"
#include "tests/support/evaluators.hpp"
#include "tests/support/helpers.hpp"

namespace orbital {
namespace {

void search_together(Search& search, const EvaluatorFactory& evaluators) {
  std::vector<std::jthread> threads(4);
  for (std::jthread& thread : threads) {
    thread = std::jthread([&] {
      const std::function<bool()> never = [] { return false; };
      SearchWorker(evaluators()).run(search, never, never);
    });
  }
  threads.clear();
  if (!search.is_full()) return;
  search.make_room();
  search_together(search, evaluators);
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
  SearchSetup setup = fake_setup(Selection::Puct, 20'000);
  setup.tree_bytes = kMegabyte;
  setup.solvers = endgame_solvers(find_game("othello"));
  Searcher searcher(setup, 4);
  searcher.choose(state_of("othello"));
  EXPECT_EQ(searcher.simulations(), 20'000);
  EXPECT_GT(searcher.search().prunings(), 0);
  EXPECT_LE(searcher.search().tree().bytes(), kMegabyte);
  EXPECT_TRUE(is_at_rest(searcher.search().tree()));
}

TEST(SharedTree, SolvesWhatOneThreadSolves) {
  State state = state_of("othello:size=6");
  for (Random random(1); state.steps() < 20;) state.play(random.pick(state.legal_actions()));
  SearchSetup setup = fake_setup(Selection::Puct, 200'000);
  setup.solvers = endgame_solvers(state.game());
  Searcher searcher(setup, 4);
  searcher.choose(state);
  const Node& root = searcher.search().root();
  ASSERT_TRUE(root.proof.known);
  EXPECT_NEAR(
      signed_for(root.mover, root.estimate(0).margin),
      setup.solvers(kMegabyte)->solve(state, 1 << 30, [] { return false; }).solution->margin, 1e-5);
}

}  // namespace
}  // namespace orbital
