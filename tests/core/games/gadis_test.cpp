#include "tests/core/games/naive_game.hpp"

namespace orbital {
namespace {

char two_of(Side side) { return side == Side::White ? 'W' : 'B'; }

int pawns_in(char cell, Side side) {
  return (cell == piece_of(side) ? 1 : 0) + (cell == two_of(side) ? 2 : 0);
}

/// Rows are tracks, the rim first, as in the text.
class NaiveGadis final : public NaiveGame {
 public:
  explicit NaiveGadis(const std::string& name)
      : NaiveGame(name), rim_(option("rim")), sectors_(static_cast<int>(rim_.size())) {}

  std::map<std::string, Board> steps(const Board& board) const override {
    if (board.phase != "move")
      return {{"cw", turned(board, sectors_ - 1)}, {"ccw", turned(board, 1)}};
    std::map<std::string, Board> quiet;
    std::map<std::string, Board> captures;
    for (int place = 0; place < 4 * sectors_; ++place) {
      const Cell from{place / sectors_, place % sectors_};
      if (pawns_in(held(board, from), board.side) == 0 || is_goal(from, board.side)) continue;
      for (const Direction way : {Direction{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
        const Cell to{from.row + way.row, (from.column + way.column + sectors_) % sectors_};
        if (!may_enter(board, to)) continue;
        const bool captures_one = pawns_in(held(board, to), opponent(board.side)) > 0;
        (captures_one ? captures : quiet)[name(from) + "-" + name(to)] = moved(board, from, to);
      }
    }
    return captures.empty() ? quiet : captures;
  }

  std::optional<Result> ending(const Board& board) const override {
    if (count(board, Side::White, false) > 0 && count(board, Side::Black, false) > 0)
      return std::nullopt;
    return leader(board) ? Result::win(*leader(board), "no_pawns") : Result::draw("no_pawns");
  }

  std::optional<Side> leader(const Board& board) const override {
    const int lead = count(board, Side::White, true) - count(board, Side::Black, true);
    return lead == 0 ? std::nullopt : std::optional(lead > 0 ? Side::White : Side::Black);
  }

 private:
  static char held(const Board& board, Cell cell) { return board.rows[cell.row][cell.column]; }
  static std::string name(Cell cell) { return Cell{cell.column, cell.row}.name(); }
  bool is_goal(Cell cell, Side side) const {
    return cell.row == 0 && rim_[cell.column] == two_of(opponent(side));
  }

  int count(const Board& board, Side side, bool scored) const {
    int pawns = 0;
    for (int place = 0; place < 4 * sectors_; ++place) {
      const Cell cell{place / sectors_, place % sectors_};
      if (is_goal(cell, side) == scored) pawns += pawns_in(held(board, cell), side);
    }
    return pawns;
  }

  bool may_enter(const Board& board, Cell to) const {
    if (to.row < 0 || to.row > 3 || is_goal(to, opponent(board.side))) return false;
    const int own = pawns_in(held(board, to), board.side);
    if (!is_goal(to, board.side)) return own == 0;
    return pawns_in(held(board, to), opponent(board.side)) == 0 &&
           own < std::stoi(option("capacity"));
  }

  Board moved(Board board, Cell from, Cell to) const {
    const Side side = board.side;
    board.rows[from.row][from.column] = held(board, from) == two_of(side) ? piece_of(side) : '.';
    board.rows[to.row][to.column] =
        held(board, to) == piece_of(side) ? two_of(side) : piece_of(side);
    if (to.row != from.row && to.row > 0 && !ending(board)) {
      board.phase = "turn:" + name(to).substr(0, 1);
    } else {
      board.side = opponent(side);
    }
    return board;
  }

  static Board turned(Board board, int new_first) {
    std::string& track = board.rows[board.phase.back() - 'a'];
    std::rotate(track.begin(), track.begin() + new_first, track.end());
    board.side = opponent(board.side);
    board.phase = "move";
    return board;
  }

  std::string rim_;
  int sectors_;
};

TEST(Gadis, MatchesANaiveVersion) {
  std::set<std::string> reasons;
  for (const char* name : {"gadis", "gadis:capacity=1", "gadis:rim=WBWB", "gadis:rim=W.WB..B",
                           "gadis:rim=W..B..", "gadis:rim=WWWWWWWWW...BBBBBBBBB...,max_turns=50"}) {
    reasons.merge(NaiveGadis(name).compare(24));
  }
  EXPECT_THAT(reasons, testing::ElementsAre("no_pawns", "repetition", "turn_limit"));
}

TEST(Gadis, TheLeaderWinsAtTheTurnLimit) {
  EXPECT_EQ(state_of("gadis:rim=W..B..,max_turns=1", "w..w../....../....../b..... w move", "a1-a2")
                .result(),
            Result::win(Side::White, "turn_limit"));
}

TEST(Gadis, SymmetriesDependOnTheRim) {
  EXPECT_EQ(find_game("gadis").symmetries().size(), 2);
  EXPECT_EQ(find_game("gadis:rim=WBWB").symmetries().size(), 4);
  EXPECT_EQ(find_game("gadis:rim=W.WB..B").symmetries().size(), 2);
  EXPECT_EQ(find_game("gadis:rim=WB...").symmetries().size(), 1);
}

TEST(Gadis, RefusesInvalidPositions) {
  EXPECT_REFUSED(state_of("gadis:rim=W.B.", ".W../..../..../b... w move"), "a2 holds two pawns");
  EXPECT_REFUSED(state_of("gadis:rim=W.B.", "W.b./w.../..../.... w move"), "at most 2 pawns");
  EXPECT_REFUSED(state_of("gadis:rim=W.B.,capacity=1", "..W./b.../..../.... w move"),
                 "capacity is 1");
  EXPECT_REFUSED(state_of("gadis:rim=W.B.", "W.B./..../..../.... w turn:a"), "the phase");
}

TEST(Gadis, ThePlanesShowWhatPawnsReachAndAttack) {
  // White's pawn on a7 has scored, and Black's on a11 is safe on its start cell.
  const State state =
      state_of("gadis", "......w...bw/............/............/w..........b w move");
  std::map<std::string, std::string> cells;
  state.encoding().for_each_mark([&](int plane, int cell) {
    cells[state.game().layout().planes[plane]] +=
        static_cast<char>('a' + cell / 12) + std::to_string(cell % 12 + 1) + " ";
  });
  EXPECT_EQ(cells["cells own pawns reach"], "b12 c1 d2 d12 ");
  EXPECT_EQ(cells["cells enemy pawns reach"], "a12 b11 c12 d1 d11 ");
  EXPECT_EQ(cells["own pawns attacked"], "a12 d1 ");
  EXPECT_EQ(cells["enemy pawns attacked"], "d12 ");
}

}  // namespace
}  // namespace orbital
