#include "core/checks/conformance.hpp"

#include "core/game_rules.hpp"
#include "tests/support/helpers.hpp"

namespace orbital {
namespace {

TEST(Conformance, HoldsForEveryGameAndOption) {
  for (const GameInfo& info : registered_games()) {
    for (const std::string& name : variants_of(info)) {
      const ConformanceReport report = check_conformance(find_game(name), 30, 1);
      EXPECT_GT(report.positions, 30) << name;
      for (const Violation& violation : report.violations) {
        ADD_FAILURE() << name << ": " << violation.explanation << " in " << violation.position;
      }
    }
  }
}

/// Players fill a row of four cells, and White wins when it is full. `fault` breaks one thing.
class FillTheRow {
 public:
  struct Position {
    std::uint8_t filled = 0;
    Side mover = Side::White;
  };

  static GameInfo info() { return {"fill", "", {Option::text("fault", {"none"}, "")}}; }
  explicit FillTheRow(const GameOptions& options) : fault_(options.text("fault")) {}

  static Layout layout() { return {1, 4, false, {"filled"}, {"fill"}}; }
  std::vector<Symmetry> symmetries() const {
    Symmetry mirror = flip_symmetry(layout(), {.columns = true});
    if (fault_ == "actions_not_mirrored") mirror.actions = Symmetry::identity(layout()).actions;
    if (fault_ == "no_permutation") mirror.cells[0] = mirror.cells[1];
    return {mirror};
  }
  static Position start() { return {}; }
  static Side to_move(const Position& position) { return position.mover; }
  Position parse(const PositionText& text) const {
    return {static_cast<std::uint8_t>(text.cells_of('x')),
            fault_ == "side_lost" ? Side::White : text.side};
  }
  static PositionText format(const Position& position) {
    PositionText text = PositionText::empty(1, 4, position.mover, "fill");
    text.place('x', position.filled);
    return text;
  }
  std::optional<Result> result(const Position& position) const {
    if (position.filled != 15 || fault_ == "no_result") return std::nullopt;
    return Result::win(Side::White, "full", fault_ == "no_points" ? 0 : 1);
  }
  void legal_actions(const Position& position, ActionList& legal) const {
    for_each_cell(15 & ~position.filled, [&](int cell) { legal.add(cell); });
    if (fault_ == "action_outside") legal.add(4);
  }
  void play(Position& position, Action action) const {
    if (fault_ != "endless") position.filled |= cell_bit(action);
    position.mover = opponent(position.mover);
  }
  std::string step_name(const Position& /*position*/, Action action) const {
    return fault_ == "same_names" ? "x" : cell_name(action, 4);
  }
  void encode(const Position& position, Encoding& encoding) const {
    if (fault_ != "blind") encoding.mark_all(fault_ == "plane_outside" ? 1 : 0, position.filled);
  }

 private:
  std::string fault_;
};

ConformanceReport check_with(const std::string& fault) {
  const GameType type = game_type<FillTheRow>();
  return check_conformance(*type.create(type.info, GameOptions(type.info, "fault=" + fault)), 20,
                           1);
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
      {"endless", "endings", "goes on"}};
  for (const auto& [fault, check, words] : cases) {
    const std::vector<Violation> violations = check_with(fault).violations;
    ASSERT_EQ(violations.size(), 1) << fault;
    EXPECT_EQ(violations[0].check, check) << fault;
    EXPECT_THAT(violations[0].explanation, testing::HasSubstr(words)) << fault;
    EXPECT_THAT(violations[0].position, testing::EndsWith(" fill")) << fault;
  }
}

}  // namespace
}  // namespace orbital
