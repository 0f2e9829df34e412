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

using MarksByPlane = std::map<std::string, std::set<int>>;

/// Adds what the planes must say of the mover's atoms, by making each move.
void add_move_marks(State state, const std::string& whose, MarksByPlane& marks) {
  const Layout& layout = state.game().layout();
  const auto atoms_of = [&](Side side) { return state.position_text().cells_of(piece_of(side)); };
  const Side mover = state.to_move();
  const Bitboard enemies = atoms_of(opponent(mover));
  std::map<int, int> moves;
  std::map<int, int> safe_moves;
  for (const Action action : state.actions_without_history()) {
    const int from = action % 64;
    const int to = from + BitGrid(8, 8).offset(action / 64);
    state.play(action);
    const bool is_safe = has_cell(atoms_of(mover), to);
    const Bitboard removed = enemies & ~atoms_of(opponent(mover));
    state.undo();
    const auto mark = [&](bool holds, const std::string& plane, int cell) {
      if (holds) marks[plane].insert(cell);
    };
    mark(++moves[from] == 2, "atoms with two moves", from);
    mark(is_safe, "safe move " + layout.action_planes[action / 64], from);
    mark(is_safe, "atoms with a safe move", from);
    mark(is_safe && ++safe_moves[from] == 2, "atoms with two safe moves", from);
    mark(is_safe, "ends of " + whose + " safe moves", to);
    mark(removed != 0, "removing move " + layout.action_planes[action / 64], from);
    mark(removed != 0, is_safe ? "atoms that can capture" : "atoms that can trade", from);
    mark(removed != 0 && is_safe, "ends of captures", to);
    for_each_cell(removed, [&](int cell) { mark(is_safe, "atoms that can be captured", cell); });
  }
}

TEST(Atoms, ThePlanesTellWhatEachMoveDoes) {
  constexpr int kFirstMovePlane = 15;
  constexpr int kFirstHistoryPlane = 40;
  const Game& game = find_game("atoms");
  std::set<std::string> planes_seen;
  Random random(1);
  State state(game);
  for (int step = 0; step < 1000; ++step, state.play(random.pick(state.legal_actions()))) {
    if (state.finished()) state.rewind(0);
    PositionText passed = state.position_text();
    if (passed.phase == "drop") continue;
    passed.side = opponent(passed.side);
    MarksByPlane expected;
    add_move_marks(State(game, state.text()), "own", expected);
    add_move_marks(State(game, passed.str()), "enemy", expected);
    MarksByPlane found;
    state.encoding().for_each_mark([&](int plane, int cell) {
      if (plane >= kFirstMovePlane && plane < kFirstHistoryPlane)
        found[game.layout().planes[plane]].insert(cell);
    });
    ASSERT_EQ(found, expected) << state.text();
    for (const auto& [plane, cells] : found) planes_seen.insert(plane);
  }
  EXPECT_EQ(planes_seen.size(), kFirstHistoryPlane - kFirstMovePlane);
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

TEST(Atoms, ShowsRepetitionsAndTheTurnLimit) {
  const auto history_marks = [](const std::string& steps) {
    const State state = state_of(
        "atoms:max_turns=70",
        "......../.wb...../......../......../......../......../.....wb./........ w move", steps);
    std::string marks;
    state.encoding().for_each_mark([&](int plane, int cell) {
      const bool is_filled = plane == 40 || plane > 44;
      if (plane >= 40 && (!is_filled || cell == 0))
        marks += std::to_string(plane) + (is_filled ? "" : ":" + cell_name(cell, 8)) + " ";
    });
    return marks;
  };
  const std::string there = "b7-b8 g2-g1 b8-b7 ";
  EXPECT_EQ(history_marks(""), "");
  EXPECT_EQ(history_marks(there), "41:g1 42:g2 ");
  EXPECT_EQ(history_marks(there + "g1-g2"), "40 41:b7 42:b8 ");
  EXPECT_EQ(history_marks(there + "g1-g2 " + there), "40 43:g1 44:g2 47 ");
}

TEST(History, GivesEarlierPositions) {
  const State state = state_of("atoms", "", "a1 b2");
  const History history(state);
  // The first word of a position holds the mover's atoms, and the second the opponent's.
  using Words = std::array<std::uint64_t, 2>;
  EXPECT_EQ(history.earlier<Words>(0), (Words{1, 1 << 9}));
  EXPECT_EQ(history.earlier<Words>(1), (Words{0, 1}));
  EXPECT_EQ(history.earlier<Words>(3), std::nullopt);
  EXPECT_EQ(History().earlier<Words>(1), std::nullopt);
}

TEST(Atoms, RefusesInvalidPositions) {
  const std::string rest = "/......../......../......../......../......../........";
  EXPECT_REFUSED(state_of("atoms", "wwwwwwww/wwwwb..." + rest + " w move"), "at most 11");
  EXPECT_REFUSED(state_of("atoms", "w......./........" + rest + " w drop"), "counts are equal");
  EXPECT_REFUSED(state_of("atoms", "wb....../........" + rest + " b drop"), "one atom more");
}

}  // namespace
}  // namespace orbital
