#include "core/records/record_files.hpp"

#include "core/records/go_customs.hpp"
#include "core/records/json_record.hpp"
#include "core/records/position_request.hpp"
#include "core/records/variations.hpp"
#include "tests/support/helpers.hpp"
#include "tests/support/reference_data.hpp"

namespace orbital {
namespace {

/// Black has to pass after these steps.
constexpr const char* kBeforePass = "f5 f6 d3 g5 h5 h4 f7 h6";

std::vector<GameRecord> games_in(LineReader&& input, const char* game = "othello") {
  std::vector<GameRecord> games;
  read_records(std::move(input), {&find_game(game), [&](GameRecord record) {
                                    games.push_back(std::move(record));
                                    return true;
                                  }});
  return games;
}

std::string steps_in(const GameRecord& game) { return join(played_step_names(game.state), " "); }

TEST(Transcripts, AreReadAsPlayersWriteThem) {
  for (const char* text :
       {"F5D6C3", "1.f5 2.d6 3.c3", "1. F5 D6\r\n2. C3", "f5-d6-c3", "f5d6c3 33-31"}) {
    const std::vector<GameRecord> games = games_in(LineReader("a", text));
    ASSERT_EQ(games.size(), 1) << text;
    EXPECT_EQ(steps_in(games[0]), "f5 d6 c3") << text;
  }
  EXPECT_EQ(games_in(LineReader("a", "f5d6c3 33-31"))[0].result()->winner, Side::Black);
  EXPECT_EQ(games_in(LineReader("a", "1. f5 d6\n1. e6 f4")).size(), 2);
  EXPECT_EQ(steps_in(games_in(LineReader("a", "1.4 2.4 3. 5"), "connect4")[0]), "4 4 5");

  ASSERT_TRUE(must_pass(state_of("othello", "", kBeforePass)));
  const std::string wanted = kBeforePass + std::string(" pass e7");
  for (const char* pass : {"", "PA", " ps ", "--", " pass "})
    EXPECT_EQ(steps_in(games_in(LineReader("a", kBeforePass + std::string(pass) + "e7"))[0]),
              wanted);
  EXPECT_EQ(steps_in(games_in(LineReader(
                "a", "(;GM[2];B[f5];W[f6];B[d3];W[g5];B[h5];W[h4];B[f7];W[h6];B[PA];W[e7])"))[0]),
            wanted);
  EXPECT_REFUSED(games_in(LineReader("a", "f5 PA")), "step 2");
}

TEST(Pgn, GivesGamesWithTheirTagsCommentsAndVariations) {
  std::vector<GameRecord> games = games_in(LineReader("archive", R"([Event "A \"cup\""]
[Black "Ann"]
[White "Bo"]
[BlackElo "2000"]
[Result "21-43"]
1. F5 D6 {best} (1... F6 2. E6)
2. C3?! ; dubious

[Black "Bo"]
[White "Ann"]

1. E6 F4 2. E3 F6 3. G5 D6 4. E7 F5 5. C5 13-0
)"));
  ASSERT_EQ(games.size(), 2);
  EXPECT_EQ(record_line("a.sgf", games[0]),
            "(;FF[4]CA[UTF-8]GM[2]SZ[8]PB[Ann]PW[Bo]RE[W+22]AB[ed][de]AW[dd][ee]EV[A \"cup\"]"
            "GC[BlackElo: 2000]PL[B];B[fe](;W[df]C[best];B[cc]C[dubious]GC[Annotation: "
            "?!])(;W[ff];B[ef]))");
  EXPECT_FALSE(games[1].verdict);
  EXPECT_EQ(games[1].margin(), 64);
  EXPECT_REFUSED(games_in(LineReader("chess.pgn", "[Event \"x\"]\n1. e4 e5")), "game 1: move 1");
  EXPECT_REFUSED(games_in(LineReader("a", "[Event \"x\"]\n1. f5 {cut")),
                 "line 2: '{' is never closed");
}

TEST(Wthor, GivesGamesWithTheNamesBesideThem) {
  const auto padded = [](std::string bytes, std::size_t size) {
    bytes.resize(size);
    return bytes;
  };
  const std::string header = padded({20, 24, 1, 1, 1, 0, 0, 0, 0, 0, '\xE8', 7, 8}, 16);
  const std::string game = padded({0, 0, 1, 0, 0, 0, 40, 38, 56, 64, 33}, 68);
  const TempFolder folder;
  const Path file = folder.write("WTH_2024.wtb", header + game);
  EXPECT_EQ(games_in(LineReader(file))[0].players[1], "player 1");
  folder.write("WTHOR.JOU", header + padded("Ann", 20) + padded("Jos\xE9", 20));
  const GameRecord record = games_in(LineReader(file))[0];
  EXPECT_EQ(steps_in(record), "f5 d6 c3");
  EXPECT_THAT(record.players, testing::ElementsAre("Ann", "José"));
  EXPECT_EQ(std::pair(record.margin(), record.tree.fact("DT")),
            std::pair(std::optional(16.0), std::optional<std::string>("2024")));
  EXPECT_REFUSED(games_in(LineReader("a", header + game.substr(9))), "ends inside a game");
}

TEST(FilesOfGames, GiveAnyGameByItsNumber) {
  const TempFolder folder;
  const std::string file = folder.write("steps", "4 4\n9\n4 5 6\n");
  const auto game = [&](std::int64_t number) {
    return PositionRequest{.game_name = "connect4", .record = file, .number = number}.state();
  };
  EXPECT_EQ(game(3).steps(), 3);
  EXPECT_REFUSED(game(2), "line 2: step 1");
  EXPECT_REFUSED(game(4), "its last is 3");
  EXPECT_REFUSED(games_in(LineReader(test_data("run.v1/metrics.jsonl"))), "it is no game");
  EXPECT_REFUSED(games_in(LineReader("a", "f5\nJos\xE9")), "line 2: the text is not UTF-8");
}

TEST(Handicaps, AreWhereGtpFixesThem) {
  const auto names = [](const char* game, int stones) {
    const std::vector<int> cells = handicap_cells(find_game(game).layout().rows, stones);
    return join(names_of(find_game(game), {cells.begin(), cells.end()}), " ");
  };
  EXPECT_EQ(names("go:size=19", 3), "d16 q16 d4");
  EXPECT_EQ(names("go:size=19", 7), "d16 q16 d10 k10 q10 d4 q4");
  EXPECT_EQ(names("go", 2), "g7 c3");
  EXPECT_EQ(split_words(names("go:size=5", 24)).size(), 24);
}

TEST_F(ReferenceData, RealFilesKeepAllThatTheyHoldWhenGivenASideLine) {
  const std::map<std::string, std::string> character_sets{{"sabakisgf_nihon-kiin.sgf", "Shift_JIS"},
                                                          {"sabakisgf_no-ca.sgf", "GB18030"}};
  for (const Path& file : std::filesystem::directory_iterator(folder() / "records")) {
    SCOPED_TRACE(file);
    const bool needs_option = character_sets.contains(file.filename());
    if (needs_option) {
      EXPECT_REFUSED(games_in(LineReader(file)), "--encoding");
    }
    const InputEncoding encoding(needs_option ? character_sets.at(file.filename()) : kUtf8);
    const std::vector<GameRecord> games = games_in(LineReader(file));
    ASSERT_FALSE(games.empty());
    for (GameRecord game : games) {
      State other = game.state;
      other.rewind(0);
      other.play(other.legal_actions()[0]);
      Variations(game).add(played_actions(other)).comment += "mine";
      const GameRecord again =
          read_record(LineReader("a.sgf", record_line("a.sgf", game)), nullptr);
      EXPECT_TRUE(again.state.continues(game.state) && again.state.steps() == game.state.steps());
      EXPECT_EQ(std::pair(again.players, result_json(again)),
                std::pair(game.players, result_json(game)));
      const std::vector<int> before = game.tree.preorder();
      const std::vector<int> after = again.tree.preorder();
      ASSERT_EQ(before.size(), after.size());
      for (std::size_t i = 0; i < before.size(); ++i) {
        const GameNode& node = again.tree[after[i]];
        const GameNode& old = game.tree[before[i]];
        EXPECT_EQ(std::tuple(node.step, node.comment, node.children.size()),
                  std::tuple(old.step, old.comment, old.children.size()));
        for (const auto& [name, values] : old.properties) {
          if (name == "KM" || name == "FF") continue;
          EXPECT_EQ(node.properties.at(name), values) << name;
        }
      }
    }
  }
}

}  // namespace
}  // namespace orbital
