#include <fmt/format.h>

#include "tests/search/solver/naive_solver.hpp"
#include "tests/search/solver/solver_helpers.hpp"

namespace orbital {
namespace {

/// Compares every position of a random game from `state` on.
void expect_naive_answers(State state, Solver& solver, NaiveSolver& naive, Random& random) {
  for (; !state.finished(); state.play(random.pick(state.legal_actions()))) {
    ASSERT_EQ(outcomes_by_name(solver, state), naive.outcomes(state)) << state.text();
    ASSERT_EQ(solver.value(state), naive.value(state.position_text())) << state.text();
  }
  EXPECT_EQ(solver.value(state), state.result()->value_for(state.to_move()));
  EXPECT_TRUE(solver.outcomes(state).empty());
}

TEST(Connect4Solver, AgreesWithTheNaiveSolverOnTheSmallestBoard) {
  const Game& game = find_game("connect4:width=4,height=4");
  const auto solver = make_solver(game, {kMegabyte});
  NaiveSolver naive(game);
  Random random(1);
  for (int round = 0; round < 500; ++round) {
    expect_naive_answers(State(game), *solver, naive, random);
  }
}

TEST(Connect4Solver, AgreesWithTheNaiveSolverOnEndingsOfEveryBoard) {
  Random random(2);
  for (int width = 4; width <= 9; ++width) {
    for (int height = 4; height <= 9 && width * (height + 1) <= 64; ++height) {
      const Game& game = find_game(fmt::format("connect4:width={},height={}", width, height));
      const auto solver = make_solver(game, {0});
      NaiveSolver naive(game);
      for (int endings = 0; endings < 8;) {
        const std::optional<State> state = connect4_ending(game, 12, random);
        if (!state) continue;
        expect_naive_answers(*state, *solver, naive, random);
        ++endings;
      }
    }
  }
}

TEST(Connect4Solver, ReadsPositionsWithAnyPieceCounts) {
  const Game& game = find_game("connect4:width=4,height=4");
  const auto solver = make_solver(game, {0});
  NaiveSolver naive(game);
  Random random(3);
  for (const char* text :
       {"..../..../ww../www. b drop", "..../..../..../.bb. b drop", "..../b.../b.../bb.b w drop"}) {
    expect_naive_answers(State(game, text), *solver, naive, random);
  }
}

TEST(Connect4Solver, NeitherMemoryNorEarlierQuestionsChangeAnAnswer) {
  const Game& game = find_game("connect4:width=5,height=5");
  const auto crowded = make_solver(game, {0});
  Random random(4);
  for (int round = 0; round < 30; ++round) {
    const State state = connect4_ending(game, 20, random).value();
    EXPECT_EQ(outcomes_by_name(*crowded, state),
              outcomes_by_name(*make_solver(game, {kMegabyte}), state));
  }
}

}  // namespace
}  // namespace orbital
