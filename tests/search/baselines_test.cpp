#include "search/players/baselines.hpp"

#include <set>

#include "tests/support/helpers.hpp"

namespace orbital {
namespace {

using testing::ElementsAre;
using testing::SizeIs;

/// Every step that the player chooses under some seed.
std::set<std::string> chosen_steps(Player& player, const State& state) {
  std::set<std::string> names;
  for (int seed = 0; seed < 80; ++seed) {
    player.new_game(seed);
    names.insert(state.step_name(player.choose(state)));
  }
  return names;
}

TEST(Baselines, RandomReachesEveryStep) {
  EXPECT_THAT(chosen_steps(*make_random_player(), state_of("connect4")), SizeIs(7));
}

TEST(Baselines, GreedyWinsThenBlocksThenPlaysAnything) {
  const auto greedy = make_greedy_player();
  EXPECT_THAT(chosen_steps(*greedy, state_of("connect4", "", "4 4 3 3 2 2")),
              ElementsAre("1", "5"));
  EXPECT_THAT(chosen_steps(*greedy, state_of("connect4", "", "1 2 1 2 1")), ElementsAre("1"));
  EXPECT_THAT(chosen_steps(*greedy, state_of("connect4")), SizeIs(7));
}

TEST(Baselines, GreedySeesAWinOfTwoSteps) {
  State state = state_of("neutron", "..bbb/bb.../..n.w/ww.../..w.w w neutron");
  const auto greedy = make_greedy_player();
  while (state.turns() == 0 && !state.finished()) state.play(greedy->choose(state));
  ASSERT_TRUE(state.finished());
  EXPECT_EQ(state.result()->winner, Side::White);
}

TEST(Baselines, AlphaBetaCountsDepthInTurnsAndWinsSoonest) {
  State fork = state_of("connect4", "", "4 4 3 3");
  EXPECT_EQ(forced_outcome(fork, 2), 0);
  EXPECT_EQ(forced_outcome(fork, 3), 1);
  EXPECT_THAT(chosen_steps(*make_alphabeta_player(3), fork), ElementsAre("2", "5"));
  EXPECT_THAT(chosen_steps(*make_alphabeta_player(4), state_of("connect4", "", "4 4 3 3 2 2")),
              ElementsAre("1", "5"));
}

}  // namespace
}  // namespace orbital
