#include "core/position_line.hpp"
#include "core/records/json_record.hpp"
#include "tests/support/helpers.hpp"

namespace orbital {
namespace {

TEST(Othello, BeginsWithBlackAndNamesCellsFromTheTop) {
  EXPECT_THAT(legal_step_names(state_of("othello")), testing::ElementsAre("c4", "d3", "e6", "f5"));
  EXPECT_EQ(state_of("othello", "", "f5").position_text().rows[4], "...bbb..");
}

TEST(Othello, TheMarginGivesTheEmptyCellsToTheWinner) {
  EXPECT_EQ(result_json({state_of("othello", "", "D3C3B3D2E1D6D7E3F4")}),
            Json({{"winner", "black"}, {"reason", "discs"}, {"points", 1}, {"margin", 64.0}}));
}

TEST(Othello, ATranscriptLeavesOutThePasses) {
  const std::string position = "bw../..../..../bw.. b play";
  EXPECT_THAT(played_step_names(state_of("othello:size=4", position, "C1c4")),
              testing::ElementsAre("c1", "pass", "c4"));
  EXPECT_TRUE(state_of("othello:size=4", position, "c1 pass c4").finished());
  EXPECT_REFUSED(state_of("othello", "", "pass"), "not legal");
}

}  // namespace
}  // namespace orbital
