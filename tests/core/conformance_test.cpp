#include "core/checks/conformance.hpp"

#include "tests/support/fill_the_row.hpp"
#include "tests/support/helpers.hpp"

namespace orbital {
namespace {

TEST(Conformance, HoldsForEveryGameAndOption) {
  for (const GameInfo& info : registered_games()) {
    for (const std::string& name : variants_of(info)) {
      // A game on a large board has many more positions. Eight still try every symmetry.
      const Game& game = find_game(name);
      const ConformanceReport report =
          check_conformance(game, game.layout().cells() > 64 ? 8 : 12, 1);
      EXPECT_GE(report.positions, 16) << name;
      for (const Violation& violation : report.violations) {
        ADD_FAILURE() << name << ": " << violation.explanation << " in " << violation.position;
      }
    }
  }
}

/// White fills the left cell, and Black the right one in a phase that has no plane. No board ever
/// comes in both phases.
struct UnseenPhase {
  struct Position {
    std::uint8_t filled = 0;
    Side mover = Side::White;
    std::uint8_t is_late = 0;
  };

  static GameInfo info() { return {"unseen", "", {}}; }
  static Layout layout() { return {1, 2, false, {"filled"}, {"fill"}}; }
  static Position start() { return {}; }
  static Side to_move(const Position& position) { return position.mover; }
  static Position parse(const PositionText& text) {
    return {static_cast<std::uint8_t>(text.cells_of('x')), text.side,
            static_cast<std::uint8_t>(text.phase_among({"early", "late"}))};
  }
  static PositionText format(const Position& position) {
    PositionText text =
        PositionText::empty(1, 2, position.mover, position.is_late != 0 ? "late" : "early");
    text.place('x', position.filled);
    return text;
  }
  static std::optional<Result> result(const Position& position) {
    return position.filled == 3 ? std::optional(Result::draw("full")) : std::nullopt;
  }
  static void legal_actions(const Position& position, ActionList& legal) {
    legal.add(position.is_late);
  }
  static void play(Position& position, Action action) {
    position = {static_cast<std::uint8_t>(position.filled | cell_bit(action)),
                opponent(position.mover), 1};
  }
  static std::string step_name(const Position& /*position*/, Action action) {
    return cell_name(action, 2);
  }
  static void encode(const Position& position, Encoding& encoding) {
    encoding.mark_all(0, position.filled);
  }
};

template <class Rules>
std::unique_ptr<Game> unregistered(const std::string& options) {
  const GameType type = game_type<Rules>();
  return type.create(type.info, GameOptions(type.info, options));
}

ConformanceReport check_with(const std::string& fault) {
  return check_conformance(*unregistered<FillTheRow>("fault=" + fault), 20, 1);
}

TEST(Conformance, CatchesEachBrokenGameWithAPosition) {
  EXPECT_TRUE(check_with("none").violations.empty());
  const std::vector<std::array<std::string, 3>> cases{
      {"side_lost", "text", "the text becomes"},
      {"action_outside", "steps", "outside the layout"},
      {"same_names", "steps", "two steps are named"},
      {"blind", "encoding", "cannot tell them apart"},
      {"plane_outside", "encoding", "the layout does not have"},
      {"actions_not_mirrored", "symmetries", "not the image"},
      {"no_permutation", "symmetries", "exactly once"},
      {"no_result", "endings", "no legal step"},
      {"no_points", "endings", "at least 1 point"},
      {"one_side", "endings", "never changes"},
      {"endless", "endings", "goes on"}};
  for (const auto& [fault, check, words] : cases) {
    const std::vector<Violation> violations = check_with(fault).violations;
    ASSERT_EQ(violations.size(), 1) << fault;
    EXPECT_EQ(violations[0].check, check) << fault;
    EXPECT_THAT(violations[0].explanation, testing::HasSubstr(words)) << fault;
    EXPECT_THAT(violations[0].position, testing::EndsWith(" fill")) << fault;
  }
}

TEST(Conformance, AFaultThatNoCheckHasMetIsStillRefusedInPlay) {
  const auto outside = unregistered<FillTheRow>("fault=action_outside");
  EXPECT_REFUSED(State(*outside).legal_actions(), "action 4 is outside the layout");
  const auto stuck = unregistered<FillTheRow>("fault=no_result");
  EXPECT_REFUSED(State(*stuck, "xxxx w fill").legal_actions(), "no legal step");
}

TEST(Conformance, FindsAPhaseWithoutAPlane) {
  const auto violations = check_conformance(*unregistered<UnseenPhase>(""), 1, 1).violations;
  ASSERT_EQ(violations.size(), 1);
  EXPECT_THAT(violations[0].explanation, testing::HasSubstr("give the phase a plane"));
}

TEST(Conformance, ReportsAGameThatCannotShowItsPosition) {
  const std::vector<Violation> violations = check_with("no_text").violations;
  ASSERT_FALSE(violations.empty());
  EXPECT_EQ(violations[0].check, "text");
  EXPECT_EQ(violations[0].explanation, "unwritten");
}

TEST(Conformance, AGameIsPlayableUnlessItsStepsEndingsOrSymmetriesAreBroken) {
  for (const std::string fault : {"none", "blind", "side_lost"})
    EXPECT_NO_THROW(expect_playable(*unregistered<FillTheRow>("fault=" + fault))) << fault;
  for (const std::string fault : {"action_outside", "no_permutation", "no_result", "one_side"}) {
    EXPECT_THAT([&] { expect_playable(*unregistered<FillTheRow>("fault=" + fault)); },
                testing::ThrowsMessage<InputError>(
                    testing::HasSubstr("`orbital check fill:fault=" + fault + "`")));
  }
}

}  // namespace
}  // namespace orbital
