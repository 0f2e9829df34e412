#include "training/arena/doubt.hpp"

#include "tests/support/helpers.hpp"
#include "training/arena/match.hpp"
#include "training/players/player_name.hpp"

namespace orbital {
namespace {

std::vector<std::string> positions_of(const std::vector<Opening>& openings, const State& start) {
  std::vector<std::string> positions;
  for (const Opening& opening : openings) {
    const State state = opening.state(start.game());
    EXPECT_TRUE(state.continues(start) && !state.finished());
    positions.push_back(state.text());
  }
  EXPECT_EQ(std::set(positions.begin(), positions.end()).size(), positions.size());
  return positions;
}

TEST(OpeningsInDoubt, FavourNeitherPlayer) {
  const State start = state_of("neutron", "", "a1-a4");
  const auto between = [&](const std::string& first, const std::string& second, int games,
                           int threads) {
    MatchPlan plan{.game = &start.game(), .threads = threads};
    for (const std::string& name : {first, second}) plan.enter(read_player(PlayerName(name)), {});
    plan.pair_all(games);
    plan.draw_openings(start);
    return positions_of(*plan.pairings[0].openings, start);
  };
  const std::string weak = test_data("run.v1");
  const std::string strong = source_folder() / "models/neutron.safetensors";
  std::vector<std::string> both = between(weak, strong + ":sims=9", 40, 2);
  both.resize(10);
  EXPECT_EQ(between(strong, weak, 20, 1), both);
  EXPECT_NE(between(weak, weak, 20, 1), both);
  EXPECT_NE(between(strong, strong, 20, 1), both);
  // A player without a network could have no say, so its opponent has none.
  EXPECT_EQ(between(strong, "greedy", 20, 1), between("random", weak, 20, 2));
}

TEST(OpeningsInDoubt, AreAsManyAsASmallGameHas) {
  const State start = state_of("connect4:width=4,height=4", "..../wb../bwbw/wbwb w drop");
  EXPECT_THAT(positions_of(openings_in_doubt(start, {}, {1000}), start).size(),
              testing::AllOf(testing::Gt(1), testing::Lt(200)));
}

}  // namespace
}  // namespace orbital
