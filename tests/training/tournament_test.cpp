#include "training/tournament.hpp"

#include <regex>

#include "tests/support/jobs.hpp"
#include "training/choose_openings.hpp"
#include "training/rate_records.hpp"

namespace orbital {
namespace {

using testing::HasSubstr;

class TournamentJob : public Jobs {
 protected:
  static Json table_of(const TournamentRequest& request) { return tournament(request).json(); }

  /// Two games of Connect Four, which a later call may add to.
  static TournamentRequest resumable() {
    return {.players = {"random", "greedy"},
            .position = {"connect4"},
            .games = 2,
            .out = "games",
            .resumes = true};
  }

  /// Plays `first`, and expects that only `first` can go on from it, even where the records are as
  /// old releases wrote them.
  void expect_other_contest(TournamentRequest first, const std::function<void()>& resume_other,
                            const std::string& cause, const std::string& book = "") const {
    std::filesystem::remove("games");
    folder.write("book", book);
    tournament(first);
    first.games = *first.games + 2;
    const std::string whole = bytes_of("games");
    const std::string without_checksums =
        std::regex_replace(whole, std::regex(R"(,"(start|book)\w*":"\w*")"), "");
    ASSERT_NE(without_checksums, whole);
    for (const std::string& records : {whole, without_checksums, without_facts(whole)}) {
      folder.write("games", records);
      EXPECT_REFUSED(resume_other(), cause) << records;
      EXPECT_EQ(bytes_of("games"), records);
      folder.write("book", book);
      EXPECT_EQ(tournament(first).games_played, 2);
    }
  }

  /// Release 0.1 wrote nothing of the tournament.
  static std::string without_facts(const std::string& records) {
    std::string lines;
    for (Json record : json_lines(records)) {
      record.erase("tournament");
      lines += json_line(record) + "\n";
    }
    return lines;
  }

  static std::multiset<std::string> games_in(const Path& file) {
    const std::vector<std::string> lines = split(bytes_of(file), '\n');
    return {lines.begin(), lines.end()};
  }
};

TEST_F(TournamentJob, IsTheSameOnOneThreadAndOnTwo) {
  const auto on = [](int threads, const char* out) {
    return table_of({.players = {"run:sims=20", "run:sims=20,search=gumbel", "mcts:sims=50",
                                 "alphabeta:depth=2", "random"},
                     .games = 10,
                     .out = out,
                     .compute = {4, threads}});
  };
  EXPECT_EQ(on(1, "one"), on(2, "two"));
  EXPECT_TRUE(bytes_of("one") == bytes_of("two"));
  EXPECT_EQ(rate_records({{"one"}}).json()["games"], 100);
}

TEST_F(TournamentJob, APlayerEnteredTwiceGetsRatingsThatAgree) {
  const Json players = table_of(
      {.players = {"mcts:sims=40", "random", "mcts:sims=40"}, .position = {"connect4"}})["players"];
  EXPECT_EQ(players[2]["name"], "mcts:sims=40 #2");
  EXPECT_LT(players[0]["elo_low"], players[2]["elo_high"]);
  EXPECT_LT(players[2]["elo_low"], players[0]["elo_high"]);
  EXPECT_LT(players[1]["elo_high"], players[0]["elo_low"]);
  EXPECT_NEAR(players[0]["elo"].get<double>() + players[1]["elo"].get<double>() +
                  players[2]["elo"].get<double>(),
              0, 1e-3);
}

TEST_F(TournamentJob, VariesItsOpeningsAndPlaysEachWithBothColours) {
  const std::string other = test_data("neutron.v1.safetensors").string() + ":sims=0,name=b";
  EXPECT_GE(
      table_of(
          {.players = {"run:sims=0,name=a", other}, .games = 40, .out = "games"})["distinct_games"],
      38);
  const std::vector<Json> games = lines_in("games");
  for (std::size_t i = 0; i < games.size(); i += 2) {
    EXPECT_EQ(games[i]["white"], games[i + 1]["black"]);
    EXPECT_EQ(games[i]["moves"][1], games[i + 1]["moves"][1]);
  }
  EXPECT_EQ(
      table_of({.players = {"run:sims=4", "random"}, .games = 5, .openings = "games"})["games"], 5);
}

TEST_F(TournamentJob, StopsAtAVerdictOrAtFivePoints) {
  const Json test = table_of(
      {.players = {"mcts:sims=100", "random"}, .position = {"connect4"}, .sprt = Sprt{0, 50}});
  EXPECT_EQ(test["sprt"]["verdict"], "H1");
  EXPECT_LT(test["games"], 100);
  EXPECT_EQ(table_of({.players = {"random", "mcts:sims=100"},
                      .position = {"connect4"},
                      .sprt = parse_sprt("-10,50")})["sprt"]["verdict"],
            "H0");

  const Json match = table_of({.players = {"random:name=r", "greedy:name=g"},
                               .position = {"neutron"},
                               .out = "games",
                               .match_points = 5})["match"];
  std::map<std::string, int> points;
  for (const Json& game : lines_in("games")) {
    EXPECT_LT(std::max(points["r"], points["g"]), 5);
    points[game[game["result"]["winner"].get<std::string>()]] +=
        game["result"]["points"].get<int>();
  }
  EXPECT_EQ(match["points"], Json({points["r"], points["g"]}));
  EXPECT_GE(points[match["winner"]], 5);
}

TEST_F(TournamentJob, RatesARunsCheckpointsAgainstItsBaselines) {
  const Json players =
      table_of({.players = {"run:sims=8"}, .games = 4, .table = {.anchor = "random"}})["players"];
  EXPECT_EQ(players.front()["name"], "0001");
  EXPECT_EQ(players.back()["name"], "random");
  EXPECT_EQ(players.back()["elo"], 0);
}

TEST_F(TournamentJob, MoreGamesOrAFourthPlayerCostOnlyTheirOwnGames) {
  const auto among = [](const std::vector<PlayerChoice>& players, int games,
                        const char* openings = "doubt", const char* out = "games") {
    return tournament(
        {.players = players, .games = games, .openings = openings, .out = out, .resumes = true});
  };
  const std::vector<PlayerChoice> three{"run:sims=8", "best:sims=4", "greedy"};
  const std::vector<PlayerChoice> four{"run:sims=8", "best:sims=4", "greedy", "random"};
  EXPECT_EQ(among(three, 5).games_played, 15);
  EXPECT_EQ(among(three, 8).games_played, 9);
  EXPECT_EQ(among(four, 8).games_played, 24);
  const RatingTable fresh = among(four, 8, "doubt", "fresh").table;
  EXPECT_EQ(games_in("games"), games_in("fresh"));
  const RatingTable read = rate_records({{"games"}});
  EXPECT_EQ(read.csv(), fresh.csv());
  EXPECT_EQ(read.json()["pairings"], fresh.json()["pairings"]);
  EXPECT_EQ(among({four.rbegin(), four.rend()}, 8).games_played, 0);

  EXPECT_REFUSED(among(three, 100, "random"), "give the same --openings");
  EXPECT_REFUSED(among({three[0], three[1], "run:sims=9,name=greedy"}, 100),
                 "other weights or options");
  EXPECT_EQ(games_in("games"), games_in("fresh"));
}

TEST_F(TournamentJob, StoredRecordsStillResumeAndRate) {
  copy_stored("tournament.v1.jsonl", "games");
  TournamentRequest request = resumable();
  request.games = 4;
  EXPECT_EQ(tournament(request).games_played, 1);
  folder.write("games", without_facts(bytes_of("games")));
  request.games = 6;
  EXPECT_EQ(tournament(request).games_played, 2);
  EXPECT_EQ(rate_records({{"games"}}).json()["games"], 6);
}

TEST_F(TournamentJob, ResumesOnlyFromTheSameStart) {
  TournamentRequest first = resumable();
  first.position.moves = "4 4";
  TournamentRequest other = resumable();
  other.position.moves = "1 2";
  expect_other_contest(first, [&] { tournament(other); }, "began from another position");

  // Without their checksums, these games could also have come from the usual start.
  std::filesystem::remove("games");
  tournament(first);
  EXPECT_REFUSED(tournament(resumable()), "began from another position");
  std::filesystem::remove("games");
  tournament(resumable());
  EXPECT_REFUSED(tournament(first), "began from another position");
}

TEST_F(TournamentJob, ResumesOnlyWithTheSameBookInTheSameOrder) {
  std::string book;
  for (const char column : std::string("1234567"))
    book += json_line({{"moves", std::string(1, column)}}) + "\n";
  TournamentRequest plain = resumable();
  plain.openings = "book";
  plain.games = 6;
  const auto resume_edited = [&] {
    folder.write("book", replace_all(book, "2", "7 7"));
    tournament(plain);
  };
  expect_other_contest(plain, resume_edited, "from another book", book);

  TournamentRequest shuffled = plain;
  shuffled.shuffles = true;
  expect_other_contest(shuffled, [&] { tournament(plain); }, "another order", book);
}

TEST_F(TournamentJob, AVerdictThatIsReachedNeedsNoMoreGames) {
  TournamentRequest request = resumable();
  request.players = {"mcts:sims=100", "random"};
  request.games.reset();
  request.sprt = {0, 50};
  ASSERT_EQ(table_of(request)["sprt"]["verdict"], "H1");
  std::swap(request.players[0], request.players[1]);
  const Json swapped = table_of(request);
  EXPECT_EQ(swapped["games_played"], 0);
  EXPECT_EQ(swapped["sprt"]["verdict"], "H0");
}

TEST_F(TournamentJob, AGauntletAndARunsCheckpointsBesideOthers) {
  const auto gauntlet = [](const std::vector<PlayerChoice>& players) {
    return table_of({.players = players, .games = 2, .is_gauntlet = true});
  };
  EXPECT_EQ(gauntlet({"run:sims=1", "random", "greedy", "mcts:sims=5"})["games"], 6);
  const Json pairings = gauntlet({"run:checkpoints=all,sims=1", "random"})["pairings"];
  ASSERT_EQ(pairings.size(), 2);
  EXPECT_EQ(pairings[1]["first"], "run@0002");
  EXPECT_EQ(pairings[1]["second"], "random");
}

TEST_F(TournamentJob, AShuffledBookHasTheSeedsOrder) {
  EXPECT_EQ(choose_openings({.judge = "run", .count = 30, .out = "book"}).count, 30);
  const auto first_game = [](int seed, bool shuffles) {
    EXPECT_EQ(table_of({.players = {"run:sims=0", "best:sims=0"},
                        .games = 1,
                        .openings = "book",
                        .shuffles = shuffles,
                        .out = "game",
                        .compute = {seed}})["openings"],
              "file");
    return parse_json(bytes_of("game"))["moves"];
  };
  EXPECT_EQ(first_game(1, false), first_game(2, false));
  EXPECT_NE(first_game(1, true), first_game(2, true));
  EXPECT_EQ(table_of({.players = {"run:sims=4", "random"},
                      .games = 2,
                      .openings = test_data("openings.v1.jsonl")})["games"],
            2);
}

TEST_F(TournamentJob, OpeningsInDoubtTellSearchesApartWhereRandomOnesDoNot) {
  TournamentRequest request{.players = {"best:sims=64", "best:sims=12"}, .position = {"neutron"}};
  const Json doubt = table_of(request);
  EXPECT_EQ(doubt["openings"], "doubt");
  EXPECT_GT(doubt["players"][0]["score"], 0.62);
  request.openings = "random";
  EXPECT_LT(table_of(request)["players"][0]["score"], 0.58);
}

TEST_F(TournamentJob, CopiesOfAGameCountOnce) {
  folder.write("book", R"({"moves": "b1-b4"})");
  TournamentRequest request{
      .players = {"best:sims=50", "run:sims=0"}, .games = 2, .openings = "book"};
  const Json pair = table_of(request);
  request.games = 200;
  request.sprt = {0, 20};
  const Json test = table_of(request);
  EXPECT_EQ(test["distinct_games"], 2);
  EXPECT_EQ(test["sprt"]["verdict"], "undecided");
  EXPECT_EQ(test["players"][0]["elo_low"], pair["players"][0]["elo_low"]);
}

TEST_F(TournamentJob, AWinOfEveryGameLeavesTheFirstMovesWorthOpen) {
  const Json table =
      table_of({.players = {"best", "random"}, .position = {"connect4"}, .games = 20});
  ASSERT_EQ(table["players"][0]["wins"], 20);
  EXPECT_LT(table["first_move_elo"]["low"], -100);
}

TEST_F(TournamentJob, MovingFirstIsBlacksAdvantageInGo) {
  EXPECT_LT(table_of({.players = {"random", "random"},
                      .position = {"go:size=5,komi=30"},
                      .games = 20})["first_move_elo"]["high"],
            0);
}

TEST_F(TournamentJob, AResignedGameGivesFourTurnsAsAnOpening) {
  folder.write("book",
               R"({"moves": "1 1 1 1 1 1", "result": {"winner": "black", "reason": "resigned"}})");
  tournament({.players = {"best:sims=0", "best:sims=1"},
              .position = {"connect4"},
              .games = 1,
              .openings = "book",
              .out = "game"});
  const Json moves = parse_json(bytes_of("game"))["moves"];
  EXPECT_EQ(moves[3], "1");
  EXPECT_FALSE(moves[4] == "1" && moves[5] == "1");
}

TEST_F(TournamentJob, SgfGoesOutAndComesIn) {
  TournamentRequest request{
      .players = {"random", "greedy"}, .position = {"othello"}, .games = 4, .out = "games.sgf"};
  const Json played = table_of(request);
  EXPECT_EQ(rate_records({{"games.sgf"}}).json()["players"], played["players"]);
  EXPECT_EQ(PositionRequest{.record = "games.sgf"}.state().result()->reason, "discs");
  request.openings = *std::exchange(request.out, std::nullopt);
  EXPECT_EQ(table_of(request)["games"], 4);
}

TEST_F(TournamentJob, NamesStayTextInTheCsv) {
  tournament({.players = {"random:name==1+1", "random:name=a\"b"},
              .position = {"neutron"},
              .games = 2,
              .table = {.csv_file = "table.csv"}});
  EXPECT_THAT(bytes_of("table.csv"), HasSubstr("\n'=1+1,"));
  EXPECT_THAT(bytes_of("table.csv"), HasSubstr("\n\"a\"\"b\","));
}

}  // namespace
}  // namespace orbital
