#include "core/records/json_record.hpp"
#include "core/records/record_files.hpp"
#include "core/support/random.hpp"
#include "tests/support/helpers.hpp"

namespace orbital {
namespace {

std::vector<Json> records_in(const std::string& sgf) {
  const TempFolder folder;
  std::vector<Json> records;
  read_records(LineReader(folder.write("a.SGF", sgf)), {nullptr, [&](const GameRecord& record) {
                                                          records.push_back(record_json(record));
                                                          return true;
                                                        }});

  return records;
}

TEST(Sgf, RoundTripsGamesAndNames) {
  Random random(1);
  for (State state :
       {state_of("go"), state_of("go:size=5,komi=0", "...../.bw../...../...../..... w play"),
        state_of("othello"), state_of("othello:size=4")}) {
    while (!state.finished()) state.play(random.pick(state.legal_actions()));
    const GameRecord game{state, {"a];B[aa]\\", "é)"}};
    const Json record = record_json(game);
    const std::string line = record_line("a.sgf", game);
    EXPECT_THAT(records_in(join({line, line}, "\n")), testing::ElementsAre(record, record));
  }
}

TEST(Sgf, ReadsWhatServersAndEditorsWrite) {
  const Json record = records_in(
      "From: a server (with a header)\r\n( "
      ";GaMe[1]SiZe[9:9]KM[6.50]HA[2]RE[W+Resign]PB[Jos\xE9]PW[so\\\r\nft]\r\n"
      "AB[cc:dc] [gg]C[a comment (with \\] and "
      ";B[aa\\])]\n;W[ee](;B[tt];W[ia](;W[ai])(;B[bb]))(;B[hh]))")[0];
  EXPECT_EQ(record["game"], "go:komi=6.5");
  EXPECT_EQ(record["position"],
            "........./........./..bb...../........./........./........./......b../........./"
            "......... w play");
  EXPECT_EQ(record["moves"], Json({"e5", "pass", "j9", "pass", "a1"}));
  EXPECT_EQ(std::tuple(record["black"], record["white"], record["result"]["reason"]),
            std::tuple("José", "soft", "resigned"));
  // This character's second byte is a backslash.
  EXPECT_EQ(records_in("(;CA[Shift_JIS]SZ[9]PB[\x95\x5C];B[ee])")[0]["black"], "表");
  EXPECT_EQ(records_in("(;GM[2];B[f5];W[df])")[0]["moves"], Json({"f5", "d6"}));
}

TEST(Sgf, ThePlayersCountStandsWhereTheBoardsDiffers) {
  const auto game_with = [](const std::string& result) {
    return first_record(LineReader("a.sgf", "(;SZ[5]KM[7.5]RE[" + result +
                                                "];B[ca];W[da];B[cb];W[db];B[cc];W[dc];B[cd];W[dd];"
                                                "B[ce];W[de];B[bc];W[aa];B[];W[])"),
                        nullptr);
  };
  EXPECT_FALSE(game_with("W+12.5").verdict);
  for (const std::string result : {"W+2.5", "B+73.5", "W+R", "W+"}) {
    const GameRecord game = game_with(result);
    ASSERT_TRUE(game.verdict && game.state.finished()) << result;
    EXPECT_EQ(game.margin(), parse_number(result.substr(2)));
    EXPECT_FALSE(game.last_position().finished());
    const GameRecord through_json = record_from_json(record_json(game), nullptr);
    EXPECT_THAT(record_line("a.sgf", through_json), testing::HasSubstr("RE[" + result + "]"));
  }
}

TEST(Sgf, WhatCannotBePlayedGetsTheCause) {
  for (const auto& [sgf, cause] : std::map<std::string, std::string>{
           {"{}", "not SGF"},
           {"(;GM[4])", "GM is '4'"},
           {"(;SZ[9:13])", "not square"},
           {"(;SZ[21])", "from 5 to 19"},
           {"(;KM[375])", "komi must be"},
           {"(;)(;B[aa];W[aa])", "game 2: move 2: 'a19' is not legal"},
           {"(;SZ[9];B[jj])", "no point"},
           {"(;B[aa];AW[bb])", "after the first move"},
           {"(;\nC[cut", "line 2: the file ends"},
           {"(;CA[none])", "character set"},
           {replace_all(std::string(250'000, '('), "(", "(;"), "limit of 200000 nodes"}}) {
    EXPECT_REFUSED(records_in(sgf), cause);
  }
}

}  // namespace
}  // namespace orbital
