#include "core/records/go_customs.hpp"
#include "core/records/json_record.hpp"
#include "core/records/record_files.hpp"
#include "core/records/variations.hpp"
#include "core/support/call.hpp"
#include "core/support/random.hpp"
#include "tests/support/helpers.hpp"

namespace orbital {
namespace {

std::vector<Json> records_in(const std::string& sgf) {
  const TempFolder folder;
  std::vector<Json> records;
  read_records(LineReader(folder.write("a.SGF", sgf)), {nullptr, [&](const GameRecord& record) {
                                                          records.push_back(record_json(record));
                                                          records.back().erase("tree");
                                                          records.back()["version"] = 1;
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
      ";GaMe[1]SiZe[9:9]KM[6.50]HA[2]RE[W+Resign]PB[José]PW[so\\\r\nft]\r\n"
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

TEST(Sgf, ReadsKomiAsServersMeanIt) {
  for (const auto& [facts, komi] :
       std::map<std::string, double>{{"KM[750]", 7.5},
                                     {"KM[375]", 7.5},
                                     {"KM[650]", 6.5},
                                     {"KM[550]", 5.5},
                                     {"KM[3.75]", 7.5},
                                     {"KM[-1.5]", -1.5},
                                     {"KM[6,5]", 6.5},
                                     {"KM[6.4]", 6.5},
                                     {"KM[300.0]", 300},
                                     {"KM[0]RU[Japanese]", 0},
                                     {"AP[GNU Go:3.8]AP[foxwq]KM[0]HA[0]RU[Japanese]", 6.5},
                                     {"AP[foxwq]KM[0]HA[2]RU[Japanese]", 0}}) {
    const GameRecord game = read_record(LineReader("a.sgf", "(;" + facts + ")"), nullptr);
    EXPECT_EQ(komi_of(game.state.game()), komi) << facts;
    EXPECT_EQ(records_in(record_line("a.sgf", game))[0]["game"], game.state.game().name()) << facts;
  }
}

TEST(Sgf, TakesTheCharacterSetThatIsNamed) {
  EXPECT_EQ(records_in("(;CA[UTF8]PB[José])")[0]["black"], "José");
  EXPECT_EQ(records_in("(;PB[José];B[aa]C[MONICA[3k\\]: hello])")[0]["black"], "José");
  EXPECT_EQ(records_in("(;CA[latin1]PB[Jos\xE9])")[0]["black"], "José");
  const InputEncoding encoding("sjis");
  EXPECT_EQ(records_in("(;SZ[9];B[ee]C[\x89\xC2\x94\x5C];W[cc])")[0]["moves"], Json({"e5", "c7"}));
  EXPECT_EQ(records_in("(;CA[UTF-8]PB[José])")[0]["black"], "José");
  EXPECT_EQ(records_in("\xEF\xBB\xBF(;PB[José])")[0]["black"], "José");
}

TEST(Sgf, PlaysWhatItCanOfOddGames) {
  const Json rootless = records_in("(GM[1]SZ[13]KM[6.5]AB[dd][jj](;W[jd];B[dj]))")[0];
  EXPECT_EQ(rootless["game"], "go:size=13,komi=6.5");
  EXPECT_EQ(rootless["moves"], Json({"k10", "d4"}));
  EXPECT_EQ(records_in("(;SZ[9];B[ee];W[cc];B[];W[];B[cd])")[0]["moves"], Json({"e5", "c7", "c6"}));
  EXPECT_EQ(records_in("(;SZ[9];B[ee];W[];W[cd])")[0]["moves"], Json({"e5", "c6"}));
  EXPECT_EQ(records_in("(;B[pa];W[ps])")[0]["moves"], Json({"q19", "q1"}));
  EXPECT_EQ(records_in("(;SZ[9]HA[2];W[ee])")[0]["position"],
            handicap_start(find_game("go"), {56, 24}).text());

  for (const char* rest : {";B[ee];W[aa])", ";AE[ee];B[aa])"}) {
    Call call(Call::Warnings::Kept);
    const Call::Scope scope(&call);
    const std::string sgf = std::string("(;SZ[9]RE[W+R];B[ee];W[cc]") + rest;
    const GameRecord game = read_record(LineReader("a.sgf", sgf), nullptr);
    EXPECT_EQ(game.state.steps(), 2);
    EXPECT_EQ(game.result()->winner, Side::White);
    EXPECT_THAT(call.warnings(), testing::ElementsAre(testing::HasSubstr("only 2 steps")));
    EXPECT_THAT(record_line("a.sgf", game), testing::EndsWith(rest));
  }
}

constexpr const char* kAnnotated =
    "(;FF[4]CA[UTF-8]GM[1]SZ[9]KM[6.5]PB[A]PW[B]RE[B+Time]C[two\nlines \\]]XY[kept][too];B[ee]"
    "(;W[cc]C[main]TR[aa:bb];C[more](;B[gg])(;B[];W[];B[gc]))(;AB[aa]PL[W];W[zz])(;B[cd]))";

TEST(Sgf, KeepsTheWholeTreeThroughEitherFormat) {
  const GameRecord game = read_record(LineReader("a.sgf", kAnnotated), nullptr);
  EXPECT_EQ(record_line("a.sgf", game), kAnnotated);
  const std::string line = record_line("a.jsonl", game);
  EXPECT_EQ(line + '\n', bytes_of(test_data("records.v2.jsonl")));
  EXPECT_EQ(record_line("a.sgf", read_record(LineReader("a.jsonl", line), nullptr)), kAnnotated);
}

TEST(Variations, AreListedAndExtended) {
  GameRecord game = read_record(LineReader("a.sgf", kAnnotated), nullptr);
  Variations variations(game);
  const State start(game.state.game());
  std::vector<std::string> lines;
  for (const Variations::Line& line : variations.lines(9))
    lines.push_back(join(line_names(start, line), " "));
  EXPECT_THAT(lines, testing::ElementsAre("e5 c7 g3", "e5 c7 pass pass", "e5 c7 g7", "e5 pass c6"));
  EXPECT_THAT(variations.comments(played_actions(game.state)),
              testing::ElementsAre("two\nlines ]", "", "main\nmore", ""));

  variations.add(played_actions(state_of("go", "", "e5 c7 a1 b1"))).comment = "new";
  EXPECT_THAT(record_line("a.sgf", game), testing::HasSubstr(";B[gc])(;B[ai];W[bi]C[new]))"));
  game.state.rewind(1);
  play_steps(game.state, {"pass", "c6", "a9"});
  EXPECT_THAT(record_line("a.sgf", game), testing::HasSubstr(";B[ee](;B[cd];W[aa])(;W[cc]C[main]"));
}

TEST(Sgf, ThePlayersCountStandsWhereTheBoardsDiffers) {
  const auto game_with = [](const std::string& result) {
    return read_record(LineReader("a.sgf", "(;SZ[5]KM[7.5]RE[" + result +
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
           {"(;KM[much])", "KM must be"},
           {"(;)(;AW[aa];B[aa])", "game 2: move 1: 'a19' is not legal"},
           {"(;SZ[9]AB[jj])", "no point"},
           {"(;SZ[9];B[ee]C[\x89\xC2\x94\x5C];W[cc])",
            "not UTF-8; name its character set with --enc"},
           {"(;CA[UTF-8])(;CA[GBK]PB[\xB0\xA1])", "give each a file of its own"},
           {"(;\nC[cut", "line 2: the file ends"},
           {"(;CA[none])", "character set"},
           {replace_all(std::string(600'000, '('), "(", "(;"), "limit of 1000000 nodes"}}) {
    EXPECT_REFUSED(records_in(sgf), cause);
  }
}

}  // namespace
}  // namespace orbital
