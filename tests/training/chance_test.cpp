#include "tests/support/helpers.hpp"
#include "tests/support/race.hpp"
#include "training/arena/match.hpp"
#include "training/arena/resolve.hpp"
#include "training/data/samples.hpp"
#include "training/score.hpp"

namespace orbital {
namespace {

TEST(ChanceTargets, HaveTheLuckTakenOut) {
  const auto game = race_game();
  const WhiteWdl even{0.5, 0, 0.5};
  for (const int heads : {0, 1}) {
    State state(*game, "# w choose at=2,3");
    play_steps(state, heads == 1 ? split_words("gamble heads") : split_words("gamble tails walk"));
    SelfPlayGame played{
        state,
        {{.policy = {0, 1}, .value = even, .played_value = even},
         {.policy = {0.5, 0.5}, .value = even, .played_value = WhiteWdl::certain(2 * heads - 1)}}};
    played.targets.resize(state.steps());
    Samples samples(game->layout());
    samples.add_game(played, 1);
    ASSERT_EQ(samples.size(), 2);
    EXPECT_EQ(samples.choices(0).size(), 1);
    for (const int index : {0, 1}) EXPECT_FLOAT_EQ(samples.value(index).win, 0.5);
  }
}

TEST(ChanceMatches, GiveBothGamesOfAPairTheSameDiceSeatForSeat) {
  const Game& game = find_game("ur:pieces=3");
  MatchPlan plan{.game = &game, .threads = 2};
  for (const char* name : {"random", "greedy"}) plan.enter(resolve(name, &game, {}), {});
  plan.pair_all(4);
  plan.pairings[0].openings = std::make_shared<std::vector<Opening>>(1, Opening::of(State(game)));
  std::vector<std::array<std::string, 2>> rolls;
  play_matches(plan, [&](const MatchGame& match) {
    std::array<std::string, 2>& own = rolls.emplace_back();
    for (State state(game); !state.finished();
         state.play(match.played.state.action_at(state.steps()))) {
      if (state.is_chance())
        own[index_of(state.to_move())] +=
            std::to_string(match.played.state.action_at(state.steps()));
    }
    return true;
  });
  for (const int side : {0, 1}) {
    EXPECT_EQ(rolls[0][side].substr(0, 12), rolls[1][side].substr(0, 12));
    EXPECT_NE(rolls[0][side].substr(0, 12), rolls[2][side].substr(0, 12));
  }
  EXPECT_NE(rolls[0][0].substr(0, 12), rolls[0][1].substr(0, 12));
}

TEST(ChanceSuites, MeasureTheScoreThatIsGivenAway) {
  const std::string file = test_data("suite.v2.jsonl");
  const SuiteScore perfect = score({.player = "perfect", .suite_file = file}).score;
  EXPECT_EQ(std::pair(perfect.errors.size(), perfect.mean_loss), std::pair(std::size_t{0}, 0.0));
  const Suite suite = read_suite(file, nullptr);
  const SuiteScore careless = score({.player = "random", .suite_file = file}).score;
  ASSERT_FALSE(careless.errors.empty());
  double lost = 0;
  for (const SuiteError& error : careless.errors)
    lost += (error.best_outcome - error.chosen_outcome) / 2;
  EXPECT_NEAR(careless.mean_loss, lost / static_cast<double>(suite.size()), 1e-5);
}

}  // namespace
}  // namespace orbital
