#include "core/position_line.hpp"
#include "core/records/json_record.hpp"
#include "core/support/line_reader.hpp"
#include "tests/support/helpers.hpp"

namespace orbital {
namespace {

using testing::ElementsAre;
using namespace std::string_literals;

TEST(Text, ReadsNumbersAsPeopleWriteThem) {
  for (const char* text : {"10000", " 10_000 ", "1e4", "+10000", "10000.0"})
    EXPECT_EQ(parse_integer(text), 10'000) << text;
  for (const char* text : {"", "1.5", "0,5", "1e99", "_1", "1__0", "nan", "0x10", "+-1"}) {
    EXPECT_EQ(parse_integer(text), std::nullopt) << text;
  }
  EXPECT_EQ(parse_number("1e-3"), 0.001);
  EXPECT_EQ(parse_number("inf"), std::nullopt);
  EXPECT_REFUSED(read_number("rate", "0,5", 0, 1), "decimal point");
}

TEST(Text, QuotesWithoutControlCharacters) { EXPECT_EQ(quote("a\x1b[2J\n"), "'a\\x1b[2J\\x0a'"); }

std::vector<std::string> lines_in(const std::string& bytes) {
  const TempFolder folder;
  std::vector<std::string> lines;
  for_each_line(folder.write("lines", bytes),
                [&](const std::string& line) { lines.push_back(line); });
  return lines;
}

TEST(Lines, ReadTheSameInEveryEncoding) {
  for (const std::string& bytes : {"a\né"s,
                                   "\xEF\xBB\xBF"
                                   "a \r\n\r\né\r\n"s,
                                   "\xFF\xFE"
                                   "a\0\n\0\xE9\0"s,
                                   "\xFE\xFF\0a\0\n\0\xE9"s, "a\ré\r"s, "a\xC2\xA0\r\ré"s}) {
    EXPECT_THAT(lines_in(bytes), ElementsAre("a", "é"));
  }
}

TEST(Bitboards, RefuseMoreThan64Cells) {
  EXPECT_REFUSED(BitGrid(9, 9), "at most 64 cells");
  EXPECT_REFUSED(PositionText::empty(9, 9, Side::White, "play").cells_of('w'), "at most 64 cells");
}

TEST(GameNames, AreCanonicalOrRefused) {
  EXPECT_EQ(find_game("Neutron:max_turns=200, SIZE=7").name(), "neutron:size=7");
  EXPECT_EQ(&find_game("atoms:sacrifice=yes"), &find_game("atoms:sacrifice=true"));
  EXPECT_REFUSED(find_game("nutron"), "did you mean 'neutron'?");
  EXPECT_REFUSED(find_game("neutron:sise=7"), "did you mean 'size'?");
  EXPECT_REFUSED(find_game("neutron:size=6"), "must be one of 5, 7");
  EXPECT_REFUSED(find_game("neutron:size=5,size=5"), "given twice");
  EXPECT_REFUSED(find_game("neutron:max_turns=0"), "from 1 to 10000");
  EXPECT_REFUSED(find_game("connect4:max_turns=9"), "no option 'max_turns'");
  EXPECT_REFUSED(find_game("connect4:width=9,height=7"), "at most 64");
  for (const char* rim : {"WB.", "WWB.", "....", "wb..", "WB......................."}) {
    EXPECT_REFUSED(find_game("gadis:rim="s + rim), "rim must be");
  }
}

TEST(Steps, AreReadInEitherCaseWithOrWithoutTheDash) {
  EXPECT_THAT(played_step_names(state_of("neutron", "", "A1A4 c3-C4")),
              ElementsAre("a1-a4", "c3-c4"));
  EXPECT_REFUSED(state_of("neutron", "", "a1-a4 a5-a4"), "step 2: 'a5-a4' is not legal");
  EXPECT_REFUSED(state_of("connect4", "", "1 2 1 2 1 2 1 2"), "after the game's end");
}

TEST(Records, RoundTripFromAnyPosition) {
  const State game = state_of("neutron:full_row=allowed", "..bbb/bb.../..n.w/ww.../..w.w w neutron",
                              "c3-a3 e3-b3");
  const Json record = record_json({game, {"a", "b"}});
  EXPECT_EQ(record["result"], Json({{"winner", "white"}, {"reason", "blocked"}, {"points", 2}}));
  const State read = read_state(parse_json(json_line(record)), nullptr);
  EXPECT_TRUE(read.continues(game) && game.continues(read));
}

TEST(Records, OfVersionOneStillOpen) {
  int games = 0;
  for_each_line(test_data("records.v1.jsonl"), [&](const std::string& line) {
    const Json record = parse_json(line);
    EXPECT_EQ(result_json({read_state(record, nullptr)}), record["result"]);
    ++games;
  });
  EXPECT_EQ(games, 5);
}

TEST(Records, AreRefusedWithTheCause) {
  const auto read = [](const std::string& line) { return read_state(parse_json(line), nullptr); };
  EXPECT_REFUSED(read(R"({"version": 3, "white": "a", "game": "neutron"})"), "version 3");
  EXPECT_REFUSED(read(R"({"game": "neutron", "moves": [[]]})"), "list of steps");
  EXPECT_REFUSED(read(R"({"game": 5})"), "must be text");
  EXPECT_REFUSED(read("{}"), "no game");
  EXPECT_REFUSED(read("[1"), "not valid JSON");
  EXPECT_REFUSED(read(std::string(100'000, '[')), "nested");
  EXPECT_REFUSED(read("1e999"), "out of range");
  EXPECT_REFUSED(read(R"({"game": "neutron", "game": "atoms"})"), "'game' is given twice");
  EXPECT_REFUSED(read(R"({"game": "neutron", "GAME": "atoms"})"), "'GAME' is given twice");
  EXPECT_REFUSED(read(R"({"outcomes": {"1": 1, "1": 0}})"), "'1' is given twice");
  std::string wide = "{";
  for (int key = 0; key < 5000; ++key) wide += '"' + std::to_string(key) + "\": 0,";
  EXPECT_REFUSED(read(wide), "more than 4096 keys");
}

TEST(Records, HaveKeysInEitherCase) {
  const Json line = parse_json(R"({"Game": "Neutron", "MOVES": ["A1A4"]})");
  EXPECT_EQ(read_state(line, nullptr).text(), state_of("neutron", "", "a1-a4").text());
}

TEST(Lines, WithoutEndAreRefusedAtTheirLimit) {
  EXPECT_REFUSED(LineReader("/dev/zero").next(), "limit of 16 MB");
}

}  // namespace
}  // namespace orbital
