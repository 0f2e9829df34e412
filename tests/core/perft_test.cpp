#include "core/checks/perft.hpp"

#include "core/position_line.hpp"
#include "tests/support/helpers.hpp"
#include "tests/support/reference_data.hpp"

namespace orbital {
namespace {

using testing::ElementsAre;

TEST(Perft, CountsTheStartPositions) {
  EXPECT_THAT(perft(state_of("neutron"), 4), ElementsAre(13, 99, 1022, 4932));
  EXPECT_THAT(perft(state_of("bobail"), 4), ElementsAre(13, 99, 1070, 5998));
  EXPECT_THAT(perft(state_of("atoms"), 4), ElementsAre(64, 420, 2688, 20592));
  EXPECT_THAT(perft(state_of("gadis"), 5), ElementsAre(7, 12, 72, 124, 928));
  EXPECT_THAT(perft(state_of("connect4"), 7), ElementsAre(7, 49, 343, 2401, 16807, 117649, 823536));
  EXPECT_THAT(perft(state_of("othello"), 6), ElementsAre(4, 12, 56, 244, 1396, 8200));
  EXPECT_THAT(perft(state_of("go:size=5"), 3), ElementsAre(26, 651, 15650));
}

TEST_F(ReferenceData, PerftGivesEveryCount) {
  for (const char* file : {"perft.jsonl", "perft-othello-go.jsonl", "perft-ur.jsonl"}) {
    for (const Json& line : lines_of(file)) {
      const auto expected = line["nodes"].get<std::vector<std::uint64_t>>();
      EXPECT_EQ(perft(read_state(line, nullptr), std::ssize(expected)), expected) << line;
    }
  }
}

}  // namespace
}  // namespace orbital
