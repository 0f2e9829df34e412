#include "search/solver/neutron/retrograde.hpp"

#include <algorithm>
#include <tuple>

#include "search/solver/neutron/table_reader.hpp"
#include "search/solver/neutron/table_writer.hpp"
#include "tests/search/solver/naive_solver.hpp"
#include "tests/search/solver/small_neutron.hpp"
#include "tests/search/solver/solver_helpers.hpp"

namespace orbital {
namespace {

/// Calls `visit` for every position that a table counts, with White to move.
template <class Visit>
void for_each_turn_start(const Game& game, Visit visit) {
  const int columns = game.layout().columns;
  std::string cells = std::string(columns, 'w') + std::string(columns, 'b') + "n";
  cells.resize(game.layout().cells(), '.');
  std::ranges::sort(cells);
  PositionText text = PositionText::empty(game.layout().rows, columns, Side::White, "neutron");
  do {
    const int neutron_row = static_cast<int>(cells.find('n')) / columns;
    if (neutron_row == 0 || neutron_row == game.layout().rows - 1) continue;
    for (int row = 0; row < game.layout().rows; ++row) {
      text.rows[row] = cells.substr(row * columns, columns);
    }
    visit(text);
  } while (std::next_permutation(cells.begin(), cells.end()));
}

class EveryRule : public testing::TestWithParam<std::tuple<std::string, std::string>> {
 protected:
  static std::string name() { return std::get<0>(GetParam()); }
  static std::string full_row() { return "full_row=" + std::get<1>(GetParam()); }
  static std::unique_ptr<Game> game_on(const std::string& board) {
    return small_game(name(), board + "," + full_row());
  }
};

INSTANTIATE_TEST_SUITE_P(Retrograde, EveryRule,
                         testing::Combine(testing::Values("neutron", "bobail"),
                                          testing::Values("loses", "strict", "invade", "allowed")));

TEST_P(EveryRule, TheSmallGameHasTheRealRules) {
  const Game& real = find_game(name() + ":" + full_row());
  const auto copy = game_on("columns=5,rows=5");
  Random random(1);
  for (int round = 0; round < 500; ++round) {
    State expected(real, (round % 2 == 0 ? State(*copy) : scattered_state(*copy, random)).text());
    State state(*copy, expected.text());
    while (!expected.finished()) {
      const std::vector<std::string> names = legal_step_names(expected);
      ASSERT_EQ(legal_step_names(state), names) << expected.text();
      const std::string step = random.pick(names);
      play_steps(expected, {step});
      play_steps(state, {step});
    }
    ASSERT_EQ(state.result(), expected.result()) << expected.text();
  }
}

TEST_P(EveryRule, AgreesWithTheNaiveSolverOnEveryPosition) {
  const TempCache cache;
  for (const char* board : {"columns=3,rows=4", "columns=2,rows=5"}) {
    const auto game = game_on(board);
    const TableSummary summary = build_table(*game, 1);
    const auto solver = make_solver(*game, {0});
    const NeutronBoard rules(*game);
    const TableReader table(rules, summary.path, "");
    NaiveSolver naive(*game);
    std::map<int, std::uint64_t> totals;
    for_each_turn_start(*game, [&](const PositionText& text) {
      const int value = naive.value(text);
      ++totals[value];
      ASSERT_EQ(value_of_depth(table.depth(text)), value) << text.str();
    });
    EXPECT_EQ(summary.wins, totals[1]);
    EXPECT_EQ(summary.draws, totals[0]);
    EXPECT_EQ(summary.losses, totals[-1]);

    Random random(2);
    for (int round = 0; round < 300; ++round) {
      const State state = scattered_state(*game, random);
      ASSERT_EQ(outcomes_by_name(*solver, state), naive.outcomes(state)) << state.text();
      ASSERT_EQ(solver->value(state), naive.value(state.position_text())) << state.text();
    }
  }
}

/// A stored value must be the best among those stored for the next turn.
void expect_consistent(const Game& game, int rounds) {
  const auto solver = make_solver(game, {0});
  const NeutronBoard board(game);
  const TableReader table(board, table_path(game), "");
  Random random(3);
  for (int round = 0; round < rounds; ++round) {
    const State state = scattered_state(game, random);
    const PositionText text = state.position_text();
    if (text.phase != "neutron") continue;
    ASSERT_EQ(value_of_depth(table.depth(text)), solver->value(state)) << state.text();
  }
}

// Too large for the naive solver, but their sets of colourings fill two words and four.
TEST_P(EveryRule, WiderBoardsAreConsistent) {
  const TempCache cache;
  for (const char* board : {"columns=4,rows=4", "columns=5,rows=3"}) {
    const auto game = game_on(board);
    build_table(*game, 1);
    expect_consistent(*game, 1000);
  }
}

TEST(Retrograde, BobailsTableIsConsistent) {
  SKIP_WITHOUT_TABLE(find_game("bobail"));
  expect_consistent(find_game("bobail"), 1000);
}

TEST(Retrograde, NeitherThreadsNorKernelChangeTheTable) {
  const TempFolder folder;
  for (const char* options : {"columns=3,rows=5", "columns=5,rows=3"}) {
    const NeutronBoard board(*small_game("neutron", options));
    const auto table = [&](int threads, BitKernel kernel) {
      Retrograde solution(board, kernel);
      for (bool more = true; more;) more = solution.sweep(threads, [](double /*part*/) {});
      TableWriter(board, folder / "table").write(solution, [](double /*part*/) {});
      EXPECT_LE(file_size(folder / "table"), TableWriter::bytes_bound(board));
      return checksum(bytes_of(folder / "table"));
    };
    EXPECT_EQ(table(1, BitKernel::Portable), table(3, BitKernel::Fastest));
  }
}

TEST(Retrograde, TakesPextOnlyWhereItIsQuick) {
  EXPECT_TRUE(has_quick_pext(true, 0x000306C3)) << "Haswell";
  EXPECT_FALSE(has_quick_pext(false, 0x00660F01)) << "Excavator";
  EXPECT_FALSE(has_quick_pext(false, 0x00830F10)) << "Zen 2";
  EXPECT_FALSE(has_quick_pext(false, 0x00900F01)) << "Hygon";
  EXPECT_TRUE(has_quick_pext(false, 0x00A00F11)) << "Zen 3";
  EXPECT_TRUE(has_quick_pext(false, 0x00B00F21)) << "Zen 5";
}

TEST(Colourings, LiftingAPawnAndPuttingItDownMovesIt) {
  const Colourings colourings(Colourings::kMaxPawns);
  ASSERT_EQ(colourings.count(), 252);
  for (int from = 0; from < Colourings::kMaxPawns; ++from) {
    for (int to = 0; to < Colourings::kMaxPawns; ++to) {
      colourings.owning(from).for_each([&](int number) {
        const Bitboard before = colourings.at(number);
        const Bitboard others = (before & first_bits(from)) | (before >> (from + 1) << from);
        const Bitboard after =
            (others & first_bits(to)) | cell_bit(to) | (others >> to << (to + 1));
        ColouringSet set;
        set.add(number);
        ColouringSet expected;
        expected.add(colourings.number_of(after));
        ASSERT_EQ(colourings.put_down<PortableBits>(colourings.lift<PortableBits>(set, from), to),
                  expected);
      });
    }
  }
}

}  // namespace
}  // namespace orbital
