#include "nn/patterns.hpp"

#include "nn/checkpoint.hpp"
#include "nn/inference/calibration.hpp"
#include "nn/safetensors.hpp"
#include "tests/support/helpers.hpp"

namespace orbital {
namespace {

using testing::ElementsAre;

std::vector<int> rows_for(const PatternIndex& index, const std::vector<int>& marks) {
  PatternLookup lookup(index);
  lookup.find_rows(marks);
  return lookup.rows();
}

const Layout kStrip{1, 4, false, {"own", "enemy", "other"}, {"out"}};
const Patterns::Shape kThree{{0, -1}, {0, 0}, {0, 1}};

TEST(Patterns, EachPlaceReadsItsCellsAsANumber) {
  const PatternIndex index(kStrip, {2, 16, {kThree}}, false);
  EXPECT_EQ(index.rows(), 2 * 27);
  // The cells hold: own, nothing, enemy, own. The third plane is not read.
  EXPECT_THAT(rows_for(index, {0, 3, 4 + 2, 8 + 1}), ElementsAre(1 + 2 * 9, 27 + 2 * 3 + 9));
  EXPECT_THAT(rows_for(index, {0, 4}), ElementsAre(2, 27));
}

TEST(Patterns, CellsEquallyNearTheEdgeShareTheirRows) {
  const PatternIndex index(kStrip, {1, 16, {kThree}}, true);
  EXPECT_EQ(index.rows(), 4 + 8 + 4);
  EXPECT_THAT(rows_for(index, {1}), ElementsAre(2, 4 + 2, 4 + 1, 12));
}

TEST(Patterns, MirroredPlacesShareTheirRows) {
  const PatternIndex index(kStrip, {2, 16, {kThree}, SymmetryGroup({{0, 1, 2, 3}, {3, 2, 1, 0}})},
                           false);
  EXPECT_EQ(index.rows(), 27);
  EXPECT_THAT(index.run_starts(), ElementsAre(0, 1, 2));
  EXPECT_THAT(rows_for(index, {0, 4 + 3}), ElementsAre(1, 2));
}

TEST(Patterns, AnEncodingFindsTheRowsOfItsMarks) {
  const Game& game = find_game("go");
  const PatternIndex index(game.layout(), usual_patterns(game.layout(), 3, 16, true, {}), true);
  for (const CalibrationPosition& position : random_positions(game, 5, 1)) {
    std::vector<int> marks;
    position.input.for_each_mark([&](int plane, int cell) { marks.push_back(plane * 81 + cell); });
    PatternLookup lookup(index);
    lookup.find_rows(position.input);
    EXPECT_EQ(lookup.rows(), rows_for(index, marks));
  }
}

TEST(Patterns, AreStoredWithTheirCheckpointAndChecked) {
  const Model model = calibrated_random_model(
      find_game("othello:size=4"), {NetworkKind::Dense, 0, 64, 0, Activation::Relu, 1, true}, 1);
  const std::string bytes = checkpoint_bytes(model);
  const Model loaded = parse_checkpoint(bytes, "model");
  EXPECT_EQ(loaded.size, model.size);
  EXPECT_EQ(loaded.architecture.patterns().group.size(), 8);
  EXPECT_EQ(loaded.architecture.pattern_index().cells(),
            model.architecture.pattern_index().cells());
  EXPECT_EQ(checkpoint_bytes(loaded), bytes);

  const auto with = [&](const char* key, const char* value) {
    TensorFile file = from_safetensors(bytes, "orbital-checkpoint", kCheckpointVersion);
    Json patterns = parse_json(file.metadata["patterns"]);
    patterns[key] = parse_json(value);
    file.metadata["patterns"] = json_line(patterns);
    return parse_checkpoint(to_safetensors(file, "orbital-checkpoint", kCheckpointVersion),
                            "model");
  };
  EXPECT_REFUSED(with("planes", "7"), "1 to 6 planes");
  EXPECT_REFUSED(with("channels", "128"), "multiple of 64");
  EXPECT_REFUSED(with("shapes", "[[[0, 0], [0, 9]]]"), "no pattern fits");
  EXPECT_REFUSED(with("symmetries", "[[0, 1, 2], [1, 2, 0]]"), "no group");
  EXPECT_REFUSED(with("symmetries", "[[0, 1], [1, 0]]"), "an image for each cell");
}

TEST(SymmetryGroup, IsAsLargeAsTheGameAllowsUpToEight) {
  for (const auto& [game, size] :
       {std::pair("othello", 8), {"connect4", 2}, {"gadis", 2}, {"gadis:rim=WBWBWBWBWBWB", 4}})
    EXPECT_EQ(group_of(tied_symmetries(find_game(game))).size(), size) << game;
}

}  // namespace
}  // namespace orbital
