#include "search/players/baselines.hpp"
#include "search/solver/solver.hpp"
#include "search/solver/table.hpp"
#include "tests/search/solver/naive_solver.hpp"
#include "tests/search/solver/small_neutron.hpp"
#include "tests/search/solver/solver_helpers.hpp"

namespace orbital {
namespace {

std::unique_ptr<Solver> general(const Game& game, int threads = 1) {
  return make_general_solver(
      game, {.memory_bytes = 64 * kMegabyte, .positions = 20'000'000, .threads = threads});
}

TEST(GeneralSolver, AgreesWithConnect4sOwn) {
  for (const auto& [name, empty_cells] : {std::pair{"connect4:width=5,height=4", 20},
                                          {"connect4:width=4,height=5", 17},
                                          {"connect4", 16}}) {
    const Game& game = find_game(name);
    const auto special = make_solver(game, {kMegabyte});
    Random random(1);
    for (int i = 0; i < 12; ++i) {
      const std::optional<State> state = connect4_ending(game, empty_cells - i, random);
      if (!state) continue;
      EXPECT_EQ(outcomes_by_name(*general(game, 1 + i % 3), *state),
                outcomes_by_name(*special, *state))
          << state->text();
    }
  }
}

TEST(GeneralSolver, AgreesWithTheTablesOfNeutronAndBobail) {
  const TempCache cache;
  for (const char* name : {"neutron", "bobail"}) {
    const auto game = small_game(name);
    build_table(*game, 2);
    const auto table = make_solver(*game, {});
    const auto solver = general(*game, 2);
    Random random(1);
    for (int i = 0; i < 300; ++i) {
      const State state = scattered_state(*game, random);
      ASSERT_EQ(solver->value(state), table->value(state)) << state.text();
      ASSERT_EQ(outcomes_by_name(*solver, state), outcomes_by_name(*table, state)) << state.text();
    }
  }
}

TEST(GeneralSolver, AgreesWithANaiveOneThroughPasses) {
  const Game& game = find_game("othello:size=4");
  NaiveSolver naive(game);
  const auto solver = general(game);
  Random random(1);
  for (int games = 0; games < 20; ++games) {
    for (State state(game); !state.finished(); state.play(random.pick(state.legal_actions()))) {
      ASSERT_EQ(outcomes_by_name(*solver, state), naive.outcomes(state)) << state.text();
    }
  }
}

TEST(GeneralSolver, WithinTightLimitsSettlesLessButNothingWrongly) {
  const auto circling = small_game("bobail");
  for (const Game* game : {&find_game("connect4:width=5,height=4"), &std::as_const(*circling)}) {
    const auto ample = general(*game);
    Random random(2);
    std::array<int, 2> counts{};
    for (int games = 0; games < 6; ++games) {
      for (State state(*game); !state.finished(); state.play(random.pick(state.legal_actions()))) {
        const Outcomes all = outcomes_by_name(*ample, state);
        const SolverLimits tight{.memory_bytes = games % 2 == 0 ? 20'000 : kMegabyte,
                                 .positions = 2000};
        const Outcomes some = outcomes_by_name(*make_general_solver(*game, tight), state);
        ASSERT_THAT(some, testing::IsSubsetOf(all)) << state.text();
        ++counts[some == all ? 1 : 0];
      }
    }
    EXPECT_THAT(counts, testing::Each(testing::Gt(0))) << game->name();
  }
}

// In Gadis the leader wins by circling, and a player that is behind must make progress.
TEST(GeneralSolver, ItsPlayerGetsTheValueOfAGameThatCanCircle) {
  const Game& game = find_game("gadis:rim=W..B..");
  const auto solver = general(game);
  const auto perfect = make_perfect_player(general(game));
  const auto rival = make_alphabeta_player(3);
  Random random(3);
  int wins = 0;
  for (int games = 0; games < 12; ++games) {
    State opening(game);
    while (!opening.finished() && opening.steps() < 2 + games)
      opening.play(random.pick(opening.legal_actions()));
    State state(game, opening.text());
    const Side side = state.to_move();
    const int value = solver->value(state);
    wins += value > 0 && !state.finished() ? 1 : 0;
    while (!state.finished())
      state.play((state.to_move() == side ? perfect : rival)->choose(state));
    EXPECT_GE(state.result()->value_for(side), value) << opening.text();
  }
  EXPECT_GT(wins, 0);
}

}  // namespace
}  // namespace orbital
