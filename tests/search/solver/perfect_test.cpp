
#include <set>

#include "search/players/baselines.hpp"
#include "tests/search/solver/small_neutron.hpp"
#include "tests/search/solver/solver_helpers.hpp"

namespace orbital {
namespace {

using testing::ElementsAre;

std::set<std::string> choices(Player& player, const State& state) {
  std::set<std::string> names;
  for (int seed = 0; seed < 60; ++seed) {
    player.new_game(seed);
    names.insert(state.step_name(player.choose(state)));
  }
  return names;
}

/// Plays `perfect` from `state` against `rival`.
void expect_perfect_game(State state, Solver& solver, Player& perfect, Player& rival) {
  const Side side = state.to_move();
  const int value = solver.value(state);
  std::set<std::string> seen;
  while (!state.finished()) {
    if (state.to_move() != side) {
      state.play(rival.choose(state));
      continue;
    }
    ASSERT_TRUE(seen.insert(state.text()).second || value < 1) << state.text();
    if (forced_outcome(state, 1) > 0) {
      const int turn = state.turns();
      while (!state.finished() && state.turns() == turn) state.play(perfect.choose(state));
      ASSERT_TRUE(state.finished()) << "a win within the turn was put off: " << state.text();
    } else {
      state.play(perfect.choose(state));
    }
  }
  EXPECT_GE(state.result()->value_for(side), value) << state.text();
}

template <class MakeState>
void expect_perfect_games(const Game& game, MakeState make_state) {
  const auto solver = make_solver(game, {kMegabyte});
  const auto perfect = make_perfect_player(make_solver(game, {kMegabyte}));
  const std::array rivals{make_random_player(), make_greedy_player(), make_alphabeta_player(3),
                          make_perfect_player(make_solver(game, {kMegabyte}))};
  Random random(1);
  for (int games = 0; games < 200;) {
    std::optional<State> state = make_state(random);
    if (!state || solver->value(*state) < 0) continue;
    // Most won positions are won at once, so take only a few of those.
    if (forced_outcome(*state, 1) > 0 && random.chance(0.95)) continue;
    Player& rival = *rivals[games++ % rivals.size()];
    perfect->new_game(random.bits());
    rival.new_game(random.bits());
    expect_perfect_game(*state, *solver, *perfect, rival);
  }
}

void expect_perfect_neutron(const Game& game) {
  expect_perfect_games(game, [&](Random& random) { return scattered_state(game, random); });
}

TEST(Perfect, KeepsTheValueAndNeverRepeatsInAWinOnSmallBoards) {
  const TempCache cache;
  for (const char* name : {"neutron", "bobail"}) {
    const auto game = small_game(name, "rows=5");
    build_table(*game, 2);
    expect_perfect_neutron(*game);
  }
}

TEST(Perfect, KeepsTheValueInNeutron) {
  SKIP_WITHOUT_TABLE(find_game("neutron"));
  expect_perfect_neutron(find_game("neutron"));
}

TEST(Perfect, KeepsTheValueInBobail) {
  SKIP_WITHOUT_TABLE(find_game("bobail"));
  expect_perfect_neutron(find_game("bobail"));
}

TEST(Perfect, KeepsTheValueInConnect4) {
  const Game& game = find_game("connect4");
  expect_perfect_games(game, [&](Random& random) { return connect4_ending(game, 22, random); });
}

TEST(Perfect, ChoosesAmongEqualStepsByTheSeed) {
  const State state = state_of("connect4:width=5,height=4", "", "4 4 3 3 2 2");
  const auto perfect = make_perfect_player(make_solver(state.game(), {kMegabyte}));
  EXPECT_THAT(choices(*perfect, state), ElementsAre("1", "5"));

  const State start(state.game());
  const auto fresh = make_perfect_player(make_solver(state.game(), {0}));
  for (int seed = 0; seed < 10; ++seed) {
    perfect->new_game(seed);
    fresh->new_game(seed);
    EXPECT_EQ(perfect->choose(start), fresh->choose(start));
  }
}

// Each side now and then steps at random, so games repeat positions that are won for either.
TEST(Perfect, KeepsWhatHistoryAndTheTurnLimitLeave) {
  const TempCache cache;
  const auto game = small_game("bobail", "max_turns=30");
  build_table(*game, 1);
  const auto solver = make_solver(*game, {0});
  const auto perfect = make_perfect_player(make_solver(*game, {0}));
  Random random(2);
  std::set<std::string_view> reasons;
  for (int games = 0; games < 600; ++games) {
    State state = scattered_state(*game, random);
    if (games % 4 > 0) {
      while (solver->value(state) != 0) state = scattered_state(*game, random);
    }
    while (!state.finished()) {
      const Action action = perfect->choose(state);
      ASSERT_EQ(outcomes_by_name(*solver, state).at(state.step_name(action)), solver->value(state));
      state.play(random.chance(0.05) ? random.pick(state.legal_actions()) : action);
    }
    reasons.insert(state.result()->reason);
  }
  EXPECT_THAT(reasons, testing::IsSupersetOf({"repetition", "turn_limit", "home"}));
}

}  // namespace
}  // namespace orbital
