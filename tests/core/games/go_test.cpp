#include "core/support/random.hpp"
#include "core/wide_bits.hpp"
#include "tests/support/helpers.hpp"

namespace orbital {
namespace {

using testing::Contains;
using testing::Not;

constexpr const char* kKo = "...../.bw../bw.w./.bw../..... b play";

TEST(Go, AKoIsBarredForOneStepAndItsTextHoldsIt) {
  State state = state_of("go:size=5", kKo, "c3");
  EXPECT_EQ(state.text(), "...../.bw../b.bw./.bw../..... w ko:b3");
  EXPECT_THAT(legal_step_names(state_of("go:size=5", state.text())), Not(Contains("b3")));
  play_steps(state, {"e5", "e1"});
  EXPECT_THAT(legal_step_names(state), Contains("b3"));
}

TEST(Go, SuicideIsIllegalAndAGroupNeedsALiberty) {
  EXPECT_THAT(legal_step_names(state_of("go:size=5", "...../...../...../ww.../.bw.. b play")),
              Not(Contains("a1")));
  EXPECT_REFUSED(state_of("go:size=5", "...../...../...../w..../bw... b play"),
                 "a1 has no liberty");
  EXPECT_REFUSED(state_of("go:size=5", "...../...../...../...../b.... b ko:a1"), "empty point");
}

// A stone is missing from the legal steps exactly if the board that it makes has stood before.
TEST(Go, SuperkoAgreesWithAListOfAllBoards) {
  Random random(1);
  int barred = 0;
  for (int game = 0; game < 300; ++game) {
    std::set<std::vector<std::string>> boards;
    for (State state = state_of("go:size=5,max_turns=200"); !state.finished();) {
      boards.insert(state.position_text().rows);
      ActionList legal = state.legal_actions();
      State bare(state.game(), state.text());
      for (const Action action : bare.legal_actions()) {
        if (action == 25) continue;
        bare.play(action);
        const bool repeats = boards.contains(bare.position_text().rows);
        bare.undo();
        ASSERT_EQ(legal.contains(action), !repeats) << state.text();
        barred += repeats ? 1 : 0;
      }
      if (legal.size() > 1) legal.remove_if([](Action action) { return action == 25; });
      state.play(random.pick(legal));
    }
  }
  EXPECT_GT(barred, 10);
}

TEST(Go, CountsAreasWithEveryStoneAlive) {
  const std::string walls = "..bw./..bw./..bw./..bw./..bw. b play";
  const State drawn = state_of("go:size=5,komi=5", walls, "pass pass");
  EXPECT_EQ(drawn.result(), Result::draw("passes"));
  // A stone in Black's ten points makes the other nine nobody's.
  const State invaded = state_of("go:size=5,komi=0.5,max_turns=2", walls, "pass a1");
  EXPECT_EQ(invaded.result(), Result::win(Side::White, "turn_limit"));
  EXPECT_EQ(invaded.margin(), 11.5 - 5);
}

TEST(Go, HasGtpsNamesAndChecksItsOptions) {
  EXPECT_EQ(state_of("go:size=19", "", "T19 j1").position_text().rows.front().back(), 'b');
  EXPECT_REFUSED(state_of("go", "", "i5"), "not legal");
  EXPECT_EQ(find_game("go:size=7").history_rules().max_turns, 147);
  EXPECT_REFUSED(find_game("go:komi=7.25"), "in halves");
  EXPECT_REFUSED(find_game("go:max_turns=0"), "from 1 to 10000");
}

std::vector<std::string> marked(const State& state, const std::string& plane) {
  std::vector<std::string> points;
  state.encoding().for_each_mark([&](int number, int cell) {
    if (state.game().layout().planes[number] == plane) points.push_back(state.step_name(cell));
  });
  return points;
}

TEST(Go, ItsPlanesReadALadderAndItsBreaker) {
  const auto board = [](const std::string& top, const std::string& side) {
    return state_of("go:size=7", "......./" + top + "/......./......./bw...../.bb..../....... " +
                                     side + " play");
  };
  EXPECT_THAT(marked(board(".......", "b"), "ladder starts"), Contains("b4"));
  EXPECT_THAT(marked(board(".......", "w"), "stones in ladders"), testing::ElementsAre("b3"));
  EXPECT_THAT(marked(board(".....w.", "b"), "ladder starts"), Not(Contains("b4")));
}

TEST(Go, ItsPlanesShowEverySelfAtari) {
  Random random(2);
  int found = 0;
  for (int game = 0; game < 20; ++game) {
    for (State state = state_of("go:size=5"); !state.finished();
         state.play(random.pick(state.legal_actions()))) {
      const std::vector<std::string> shown = marked(state, "own self-ataris");
      const std::vector<std::string> captures = marked(state, "captures");
      for (const Action action : state.legal_actions()) {
        const std::string name = state.step_name(action);
        if (name == "pass" || std::ranges::count(captures, name) > 0) continue;
        const auto in_atari = std::ranges::count(
            marked(state_of("go:size=5", state.text(), name), "enemy 1 liberty"), name);
        ASSERT_EQ(std::ranges::count(shown, name), in_atari) << state.text() << " " << name;
        found += static_cast<int>(in_atari);
      }
    }
  }
  EXPECT_GT(found, 100);
}

TEST(WideGrid, ShiftsAsArithmeticOnRowsAndColumnsDoes) {
  const WideGrid<3> grid(11, 13);
  for (int cell = 0; cell < 143; ++cell) {
    for (int d = 0; d < 8; ++d) {
      const int row = cell / 13 + kDirections[d].row;
      const int column = cell % 13 + kDirections[d].column;
      const bool stays_on = row >= 0 && row < 11 && column >= 0 && column < 13;
      EXPECT_EQ(grid.shift(WideBitboard<3>::of(cell), d),
                stays_on ? WideBitboard<3>::of(13 * row + column) : WideBitboard<3>{});
    }
  }
}

}  // namespace
}  // namespace orbital
