#include "tests/core/games/naive_game.hpp"

namespace orbital {
namespace {

class NaiveConnectFour final : public NaiveGame {
 public:
  using NaiveGame::NaiveGame;

  std::map<std::string, Board> steps(const Board& board) const override {
    std::map<std::string, Board> found;
    for (const Cell cell : board.cells_with(".")) {
      if (board.at({cell.row - 1, cell.column}) == '.') continue;
      Board& after = found[std::to_string(cell.column + 1)] = board;
      after.set(cell, piece_of(board.side));
      after.side = opponent(board.side);
    }
    return found;
  }

  std::optional<Result> ending(const Board& board) const override {
    for (const Cell first : board.cells_with("wb")) {
      for (const Direction way : kDirections) {
        int length = 0;
        for (Cell cell = first; board.at(cell) == board.at(first); cell = cell + way) ++length;
        if (length >= 4)
          return Result::win(board.at(first) == 'w' ? Side::White : Side::Black, "four");
      }
    }
    return board.cells_with(".").empty() ? std::optional(Result::draw("full")) : std::nullopt;
  }

  bool has_history() const override { return false; }
};

TEST(ConnectFour, MatchesANaiveVersion) {
  std::set<std::string> reasons;
  for (const char* name :
       {"connect4", "connect4:width=4,height=4", "connect4:width=9", "connect4:width=6,height=9"}) {
    reasons.merge(NaiveConnectFour(name).compare(60));
  }
  EXPECT_THAT(reasons, testing::ElementsAre("four", "full"));
}

TEST(ConnectFour, ShowsTheNetworkEachThreat) {
  const Encoding encoding = state_of("connect4", "", "4 4 3 3 2 2").encoding();
  std::vector<std::string> own_threats;
  encoding.for_each_mark([&](int plane, int cell) {
    if (plane == 3) own_threats.push_back(cell_name(cell, 7));
  });
  EXPECT_THAT(own_threats, testing::ElementsAre("a1", "e1"));
}

TEST(ConnectFour, RefusesInvalidPositions) {
  EXPECT_REFUSED(state_of("connect4:width=4,height=4", "..../..../.w../.... w drop"),
                 "floats in column 2");
  EXPECT_REFUSED(state_of("connect4:width=4,height=4", "..../..../bbbb/wwww w drop"),
                 "both colours");
}

}  // namespace
}  // namespace orbital
