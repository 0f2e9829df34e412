#include "core/checks/perft.hpp"
#include "core/playout.hpp"
#include "tests/support/helpers.hpp"

namespace orbital {
namespace {

using testing::ElementsAre;

std::vector<std::string> steps_of_ur(const std::string& position) {
  return legal_step_names(state_of("ur", position));
}

TEST(Ur, CountsItsFirstSteps) {
  EXPECT_THAT(perft(state_of("ur"), 5), ElementsAre(5, 9, 29, 68, 208));
}

TEST(Ur, KeepsItsRulesOfMoving) {
  // The middle rosette is safe, one's own piece blocks, and bearing off needs the exact roll.
  EXPECT_THAT(steps_of_ur("....##../.w.b...w/....##w. w move:1 hand=0,6"),
              ElementsAre("b2-c2", "g1-off", "h2-h1"));
  EXPECT_THAT(steps_of_ur("....##../.w.b...w/....##w. w move:2 hand=1,6"), ElementsAre("c1"));
  EXPECT_EQ(state_of("ur", "", "r3 b1 r4 a3 r1 a3-a2 r2 b1-a2").text(),
            "....##../w......./....##.. b roll hand=6,7");
  EXPECT_EQ(state_of("ur", "", "r4 a1").to_move(), Side::White);
  EXPECT_EQ(state_of("ur", "", "r0").to_move(), Side::Black);
  EXPECT_EQ(state_of("ur", "....##../b......./....##w. w roll hand=0,0", "r2").to_move(),
            Side::Black);
  EXPECT_EQ(state_of("ur", "....##../b......./....##w. w roll hand=0,0", "r1 g1-off").result(),
            Result::win(Side::White, "borne_off"));
}

TEST(Ur, RefusesWrongTexts) {
  for (const auto& [text, cause] : std::map<std::string, std::string>{
           {"w...##../......../....##.. w roll hand=6,7", "off its path"},
           {"....##../w......./....##.. w roll hand=7,7", "more than 7"},
           {"....##../......../....##.. w roll hand=0,0", "both sides"},
           {"....##../b......./....##w. w move:2 hand=0,0", "no piece can move 2"},
           {"....#.../......../....##.. w roll hand=7,7", "must have '#'"},
           {"....##../......../....##.. w roll", "as in hand=0,0"},
           {"....##../......../....##.. w roll hand=8,7", "from 0 to 7"},
           {"....##../......../....##.. w roll hand=7,7 hand=7,7", "twice"},
           {"....##../......../....##.. w roll hand=7,7 off=0", "no counter 'off'"}}) {
    EXPECT_REFUSED(state_of("ur", text), cause);
  }
  EXPECT_REFUSED(state_of("connect4", state_of("connect4").text() + " hand=1"), "no counter");
}

TEST(Dice, FitTheirProbabilitiesAndAreEachSidesOwn) {
  const State white = state_of("ur");
  const State black = state_of("ur", "", "r0");
  constexpr int kRolls = 16'000;
  Dice dice(1);
  Dice same(1);
  std::array<int, 5> counts{};
  for (int i = 0; i < kRolls; ++i) {
    const Action roll = dice.roll(white);
    ++counts[roll];
    if (i % 3 == 0) same.roll(black);
    ASSERT_EQ(same.roll(white), roll);
  }
  for (Action roll = 0; roll < 5; ++roll) {
    const double expected = kRolls * white.probability(roll);
    EXPECT_NEAR(counts[roll], expected, 4 * std::sqrt(expected));
  }
}

}  // namespace
}  // namespace orbital
