#include "tests/core/games/naive_game.hpp"

namespace orbital {
namespace {

int touching(const Board& board, Cell cell, std::string_view pieces = "wb") {
  return static_cast<int>(std::ranges::count_if(kDirections, [&](Direction way) {
    return pieces.find(board.at(cell + way)) != std::string_view::npos;
  }));
}

class NaiveAtoms final : public NaiveGame {
 public:
  using NaiveGame::NaiveGame;

  std::map<std::string, Board> steps(const Board& board) const override {
    std::map<std::string, Board> found = board.phase == "drop" ? drops(board) : moves(board);
    for (auto& [name, after] : found) {
      after.side = opponent(board.side);
      if (after.cells_with("wb").size() == 22) after.phase = "move";
      if (after.phase == "move") after = stable_part(after);
    }
    return found;
  }

  std::optional<Result> ending(const Board& board) const override {
    if (board.phase == "drop") return std::nullopt;
    const std::size_t atoms = board.cells_with("wb").size();
    if (atoms == 0) return Result::win(opponent(board.side), "emptied");
    if (atoms == 2 && option("sacrifice") == "false") return Result::draw("two_atoms");
    return std::nullopt;
  }

  bool forbids_repetition() const override { return option("repetition") == "forbidden"; }

 private:
  static std::map<std::string, Board> drops(const Board& board) {
    const std::vector<Cell> empty = board.cells_with(".");
    std::map<std::string, Board> found;
    for (const Cell cell : empty) {
      if (empty.size() == 64 || touching(board, cell) == 1)
        (found[cell.name()] = board).set(cell, piece_of(board.side));
    }
    return found;
  }

  std::map<std::string, Board> moves(const Board& board) const {
    const char own = piece_of(board.side);
    std::map<std::string, Board> found;
    for (const Cell from : board.cells_with({&own, 1})) {
      Board lifted = board;
      lifted.set(from, '.');
      for (const Direction way : kDirections) {
        const Cell to = from + way;
        const int valence = touching(lifted, to);
        const bool fits =
            valence == touching(board, from) || (valence == 0 && option("sacrifice") == "true");
        if (board.at(to) == '.' && fits)
          (found[from.name() + "-" + to.name()] = lifted).set(to, own);
      }
    }
    return found;
  }

  Board stable_part(const Board& board) const {
    Board stable = board;
    const std::vector<Cell> atoms = board.cells_with("wb");
    for (const Cell atom : atoms) {
      if (touching(board, atom, board.at(atom) == 'w' ? "b" : "w") == 0) stable.set(atom, '.');
    }
    for (bool grows = option("stability") == "molecule"; std::exchange(grows, false);) {
      for (const Cell atom : atoms) {
        if (stable.at(atom) != '.' || touching(stable, atom) == 0) continue;
        stable.set(atom, board.at(atom));
        grows = true;
      }
    }
    return stable;
  }
};

TEST(Atoms, MatchesANaiveVersion) {
  std::set<std::string> reasons;
  for (const char* name : {"atoms", "atoms:sacrifice=true", "atoms:repetition=draw",
                           "atoms:stability=molecule,max_turns=60"}) {
    reasons.merge(NaiveAtoms(name).compare(24));
  }
  EXPECT_THAT(reasons, testing::IsSupersetOf({"emptied", "blocked", "repetition", "turn_limit",
                                              "(a step was forbidden)"}));
}

TEST(Atoms, FirstPublishedExample) {
  const State state = state_of(
      "atoms", ".b....b./.b..b.w./..w..w../...b.w.w/.w.w.b.b/b.b.b.w./w...b.w./.......w w move");
  // b8, e2, g2 and h1 are gone.
  EXPECT_EQ(state.text(),
            "......b./.b..b.w./..w..w../...b.w.w/.w.w.b.b/b.b.b.w./w......./........ w move");
  EXPECT_THAT(legal_step_names(state),
              testing::AllOf(testing::SizeIs(9), testing::Contains("c6-d6")));
}

TEST(Atoms, SecondPublishedExample) {
  const std::string position =
      "......../.......w/......b./...b..w./....w.../....b.../......../........ w move";
  const State after = state_of("atoms", position, "e4-f5");
  EXPECT_EQ(after.text(),
            "......../.......w/......b./.....ww./......../......../......../........ b move");
  EXPECT_EQ(after.result(), Result::win(Side::White, "blocked"));
  EXPECT_EQ(state_of("atoms:sacrifice=true", position, "e4-f5 g6-f7").result(),
            Result::win(Side::Black, "emptied"));
}

TEST(Atoms, TwoAtomsDrawUnlessOneCanBeSacrificed) {
  const std::string position =
      "......../......../......../...wb.../......../......../......../........ w move";
  EXPECT_EQ(state_of("atoms", position).result(), Result::draw("two_atoms"));
  EXPECT_EQ(state_of("atoms:sacrifice=true", position, "d5-c5").result(),
            Result::win(Side::White, "emptied"));
}

TEST(Atoms, RefusesInvalidPositions) {
  const std::string rest = "/......../......../......../......../......../........";
  EXPECT_REFUSED(state_of("atoms", "wwwwwwww/wwwwb..." + rest + " w move"), "at most 11");
  EXPECT_REFUSED(state_of("atoms", "w......./........" + rest + " w drop"), "counts are equal");
  EXPECT_REFUSED(state_of("atoms", "wb....../........" + rest + " b drop"), "one atom more");
}

}  // namespace
}  // namespace orbital
