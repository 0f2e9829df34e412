#include "search/players/baselines.hpp"
#include "tests/search/solver/maze.hpp"
#include "tests/support/helpers.hpp"

namespace orbital {
namespace {

/// Faulty rules, in which the token goes back and forth for ever.
template <bool kChangesSide>
struct Endless : Maze<false> {
  using Maze::Maze;
  static Side to_move(const Position& position) {
    return kChangesSide ? static_cast<Side>(position.room) : Side::White;
  }
  static std::optional<Result> result(const Position& /*position*/) { return std::nullopt; }
  static void legal_actions(const Position& /*position*/, ActionList& legal) { legal.add(0); }
  static void play(Position& position, Action /*door*/) { position.room ^= 1; }
};

void expect_refusal_after(const GameType& type, int steps, const std::string& words) {
  const auto game = type.create(type.info, GameOptions(type.info, ""));
  State state(*game);
  while (state.steps() < steps) state.play(0);
  const std::string text = state.text();
  EXPECT_REFUSED(state.play(0), words);
  EXPECT_EQ(state.steps(), steps);
  EXPECT_EQ(state.text(), text);
  EXPECT_REFUSED(forced_outcome(state, 1), words);
}

TEST(EndlessRules, ATurnThatNeverEndsIsRefused) {
  expect_refusal_after(game_type<Endless<false>>(), 1000, "a turn of maze has passed 1000 steps");
}

TEST(EndlessRules, AGameThatNeverEndsIsRefused) {
  expect_refusal_after(game_type<Endless<true>>(), 50'000, "history_rules() with a max_turns");
}

}  // namespace
}  // namespace orbital
