#include "search/solver/table.hpp"

#include <algorithm>

#include "core/support/machine.hpp"
#include "search/solver/neutron/table_format.hpp"
#include "search/solver/neutron/table_writer.hpp"
#include "tests/search/solver/small_neutron.hpp"
#include "tests/search/solver/solver_helpers.hpp"

namespace orbital {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

class Table : public testing::Test {
 protected:
  const Game& game() const { return *game_; }
  std::string built_bytes() const { return bytes_of(build_table(game(), 1).path); }
  void replace_with(const std::string& bytes) const {
    create_directories(table_path(game()).parent_path());
    write_file_atomically(table_path(game()), bytes);
  }
  /// Enough probes to meet every page.
  std::vector<Outcomes> probe() const {
    const auto solver = make_solver(game(), {0});
    Random random(1);
    std::vector<Outcomes> found(500);
    for (Outcomes& one : found) one = outcomes_by_name(*solver, scattered_state(game(), random));
    return found;
  }

 private:
  TempCache cache_;
  std::unique_ptr<Game> game_ = small_game("neutron");
};

TEST_F(Table, Version1IsStillReadAndWritten) {
  const std::string pinned = bytes_of(test_data("neutron-3x4-loses.v1.table"));
  replace_with(pinned);
  const std::vector<Outcomes> from_pinned = probe();
  EXPECT_TRUE(built_bytes() == pinned) << "a change of format needs a new version";
  EXPECT_EQ(probe(), from_pinned);
}

TEST_F(Table, IsFoundWithItsSummaryWhateverTheTurnLimit) {
  EXPECT_EQ(find_table(game()), std::nullopt);
  const TableSummary built = build_table(game(), 2);
  EXPECT_EQ(built.bytes, file_size(built.path));
  EXPECT_EQ(built.path.parent_path().parent_path(), cache_folder());
  EXPECT_EQ(find_table(*small_game("neutron", "max_turns=9")), built);
  EXPECT_EQ(find_table(*small_game("neutron", "full_row=allowed")), std::nullopt);
  EXPECT_EQ(find_table(*small_game("bobail")), std::nullopt);
}

TEST_F(Table, ProgressRisesToOne) {
  std::vector<double> fractions;
  build_table(*small_game("neutron", "rows=5"), 2,
              [&](double fraction, std::string_view) { fractions.push_back(fraction); });
  ASSERT_GT(fractions.size(), 10U);
  EXPECT_TRUE(std::ranges::is_sorted(fractions));
  EXPECT_EQ(fractions.back(), 1);
}

TEST_F(Table, AnAbandonedBuildLeavesTheOldTableAlone) {
  const std::string before = built_bytes();
  const auto give_up = [](double /*fraction*/, std::string_view stage) {
    if (stage == "writing") throw std::runtime_error("interrupted");
  };
  EXPECT_THROW(build_table(game(), 2, give_up), std::runtime_error);
  EXPECT_TRUE(bytes_of(table_path(game())) == before);
  EXPECT_FALSE(exists(partial_path(table_path(game()))));
}

TEST_F(Table, WhatAKilledBuildLeftIsWrittenOver) {
  const std::string before = built_bytes();
  write_file_atomically(partial_path(table_path(game())), before + before);
  EXPECT_TRUE(built_bytes() == before);
}

TEST_F(Table, ASecondBuildAtTheSameTimeIsRefused) {
  replace_with("");
  const NeutronBoard board(game());
  const TableWriter first(board, table_path(game()));
  EXPECT_THAT([&] { built_bytes(); },
              ThrowsMessage<std::runtime_error>(HasSubstr("already building")));
}

TEST_F(Table, ACacheThatCannotBeMadeIsRefused) {
  write_file_atomically(cache_folder() / "tables", "a file");
  EXPECT_REFUSED(built_bytes(), "ORBITAL_CACHE");
}

TEST_F(Table, AMissingOneSaysHowToMakeItAndWhatThatCosts) {
  for (const char* words : {"`orbital solve --game bobail --table`", "minutes", "memory", "disk"}) {
    EXPECT_REFUSED(make_solver(find_game("bobail"), {0}), words);
  }
}

TEST_F(Table, OtherGamesHaveNone) {
  EXPECT_REFUSED(build_table(find_game("connect4"), 1), "needs no table");
  for (const char* name : {"atoms", "gadis", "neutron:size=7", "bobail:size=7"}) {
    EXPECT_FALSE(has_special_solver(find_game(name)));
    EXPECT_REFUSED(build_table(find_game(name), 1), "needs no table");
  }
  for (const char* name : {"neutron", "bobail:full_row=invade", "connect4:width=5"}) {
    EXPECT_TRUE(has_special_solver(find_game(name)));
  }
}

/// A copy of Neutron that asks for a solver and has history rules of its own.
template <Repetition kRepetition, bool kExists>
struct Borrower : SmallNeutron<false> {
  using SmallNeutron::SmallNeutron;
  static GameOffers offers() { return {.solver = kExists ? "neutron" : "chess"}; }
  static HistoryRules history_rules() { return {kRepetition, 200}; }
};

TEST(SpecialSolvers, OneThatIsUnknownOrDoesNotFitIsRefused) {
  const auto solver_of = [](const GameType& type) {
    make_solver(*type.create(type.info, GameOptions(type.info, "")), {0});
  };
  const auto types =
      game_types<Borrower<Repetition::EndsGame, false>, Borrower<Repetition::Forbidden, true>>();
  EXPECT_REFUSED(solver_of(types[0]), "'chess', which does not exist");
  EXPECT_REFUSED(solver_of(types[1]), "its history rules");
}

TEST_F(Table, AFaultyFileIsRefusedWithItsFault) {
  const std::string sound = built_bytes();
  const auto expect_fault = [&](const std::string& bytes, const std::string& words) {
    replace_with(bytes);
    EXPECT_REFUSED(make_solver(game(), {0}), words);
    EXPECT_REFUSED(find_table(game()), "--table");
  };
  for (const std::size_t size :
       {std::size_t{0}, std::size_t{3}, std::size_t{40}, sound.size() - 1}) {
    expect_fault(sound.substr(0, size), "is truncated");
  }
  expect_fault(sound + "x", "is damaged");
  expect_fault(std::string(200, 'x'), "is not an Orbital table");
  expect_fault(bytes_of(build_table(*small_game("bobail"), 1).path),
               "is the table of bobail-3x4-loses, not of neutron-3x4-loses");
  std::string changed = sound;
  changed[offsetof(table_format::Header, version)] = 2;
  expect_fault(changed, "version 2");
  changed = sound;
  changed[offsetof(table_format::Header, wins)] ^= 1;
  expect_fault(changed, "header fails its checksum");
}

TEST_F(Table, AChangedBitNeverChangesAnAnswer) {
  const std::string sound = built_bytes();
  const std::vector<Outcomes> expected = probe();
  const int directory_end = table_format::directory_entry(NeutronBoard(game()).occupancy_count() /
                                                          table_format::kOccupanciesPerPage);
  Random random(2);
  int refused = 0;
  for (int round = 0; round < 60; ++round) {
    std::string changed = sound;
    changed[random.below(round % 2 == 0 ? std::ssize(sound) : directory_end)] ^=
        static_cast<char>(1 << random.below(8));
    replace_with(changed);
    try {
      EXPECT_EQ(probe(), expected);
    } catch (const InputError&) {
      ++refused;
    }
  }
  EXPECT_GT(refused, 45);
}

TEST(FreeMemory, IsTheLeastThatTheSystemAndItsGroupsAllow) {
  const TempFolder root;
  const auto put = [&](const std::string& name, const std::string& text) {
    create_directories((root / name).parent_path());
    root.write(name, text);
  };
  EXPECT_EQ(free_memory(root.path()), std::nullopt);
  put("proc/meminfo", "MemTotal: 900 kB\nMemAvailable:    100 kB\n");
  put("proc/self/cgroup", "4:memory:/old\n0::/outer/inner\n");
  put("sys/fs/cgroup/outer/inner/memory.max", "max\n");
  EXPECT_EQ(free_memory(root.path()), 102400U);
  put("sys/fs/cgroup/outer/memory.max", "50000\n");
  put("sys/fs/cgroup/outer/memory.stat", "anon 10000\nfile 30000\n");
  EXPECT_EQ(free_memory(root.path()), 40000U);
  put("sys/fs/cgroup/memory/old/memory.limit_in_bytes", "7000\n");
  EXPECT_EQ(free_memory(root.path()), 7000U);
}

}  // namespace
}  // namespace orbital
