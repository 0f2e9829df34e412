#include "tests/core/games/naive_game.hpp"

namespace orbital {
namespace {

using testing::IsSupersetOf;

class NaiveNeutron final : public NaiveGame {
 public:
  explicit NaiveNeutron(const std::string& name)
      : NaiveGame(name), is_bobail_(name.starts_with("bobail")) {}

  std::map<std::string, Board> steps(const Board& board) const override {
    const bool moves_neutron = board.phase == "neutron";
    const char piece = moves_neutron ? 'n' : piece_of(board.side);
    std::map<std::string, Board> found;
    for (const Cell from : board.cells_with({&piece, 1})) {
      for (const Direction way : kDirections) {
        Cell to = from + way;
        if (board.at(to) != '.') continue;
        while (!(is_bobail_ && moves_neutron) && board.at(to + way) == '.') to = to + way;
        Board after = board;
        after.set(from, '.');
        after.set(to, piece);
        after.phase = moves_neutron ? "pawn" : "neutron";
        if (!moves_neutron) after.side = opponent(board.side);
        found[from.name() + "-" + to.name()] = after;
      }
    }
    return found;
  }

  std::optional<Result> ending(const Board& board) const override {
    const auto home = [&](Side side) {
      return side == Side::White ? board.rows.back() : board.rows.front();
    };
    const auto is_filled = [](const std::string& row, Side by) {
      return row.find_first_not_of({piece_of(by), 'n'}) == std::string::npos;
    };
    const std::string& rule = option("full_row");
    for (const Side side : {Side::White, Side::Black}) {
      if (rule == "invade" && is_filled(home(opponent(side)), side))
        return Result::win(side, "full_row", 2);
    }
    for (const Side side : {Side::White, Side::Black}) {
      if (home(side).find('n') == std::string::npos) continue;
      if (rule == "strict" && is_filled(home(side), side))
        return Result::win(opponent(side), "full_row", 2);
      return side == board.side ? Result::win(side, "home") : Result::win(side, "forced_home", 2);
    }
    const Side last = opponent(board.side);
    if ((rule == "loses" || rule == "strict") && board.phase == "neutron" &&
        is_filled(home(last), last)) {
      return Result::win(board.side, "full_row", 2);
    }
    return std::nullopt;
  }

  int blocked_points() const override { return 2; }

 private:
  bool is_bobail_;
};

TEST(Neutron, MatchesANaiveVersion) {
  std::set<std::string> reasons;
  for (const std::string game : {"neutron", "bobail"}) {
    for (const char* options : {"full_row=loses", "full_row=strict", "full_row=invade",
                                "full_row=allowed", "size=7,max_turns=9"}) {
      reasons.merge(NaiveNeutron(game + ":" + options).compare(60));
    }
  }
  EXPECT_THAT(reasons, IsSupersetOf({"home", "forced_home", "full_row", "blocked", "repetition",
                                     "turn_limit"}));
}

TEST(Neutron, FullRowRules) {
  EXPECT_EQ(state_of("neutron:full_row=strict", "", "a1-a4 c3-a1").result(),
            Result::win(Side::Black, "full_row", 2));
  EXPECT_EQ(state_of("neutron", "", "a1-a4 c3-a1").result(),
            Result::win(Side::White, "forced_home", 2));
  const std::string back_home = "bbbb./....b/..n../...../wwwww b neutron";
  EXPECT_EQ(state_of("neutron", back_home).result(), Result::win(Side::Black, "full_row", 2));
  EXPECT_FALSE(state_of("bobail", back_home).finished());
  EXPECT_EQ(state_of("neutron:full_row=invade", "wwnww/bbbbb/w..../...../..... b pawn").result(),
            Result::win(Side::White, "full_row", 2));
}

TEST(Neutron, RefusesInvalidPositions) {
  EXPECT_REFUSED(state_of("neutron", "bbbbb/...../..n../wwwww w pawn"), "needs 5 rows");
  EXPECT_REFUSED(state_of("neutron", "bbbbb/..../..n../...../wwwww w pawn"), "needs 5 cells");
  EXPECT_REFUSED(state_of("neutron", "bbbbb/...../..N../...../wwwww w pawn"), "character");
  EXPECT_REFUSED(state_of("neutron", "bbbb./...../..n../...../wwwww w pawn"), "4 b");
  EXPECT_REFUSED(state_of("neutron", "bbbbb/...../..n../...../wwwww x pawn"), "the side");
  EXPECT_REFUSED(state_of("neutron", "bbbbb/...../..n../...../wwwww w move"), "the phase");
  EXPECT_REFUSED(state_of("neutron", "bbbbb/...../..n../...../wwwww w"), "BOARD SIDE PHASE");
  EXPECT_REFUSED(state_of("neutron:full_row=invade", "wwwww/...../..n../...../bbbbb w pawn"),
                 "both players");
}

}  // namespace
}  // namespace orbital
