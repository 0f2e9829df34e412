#include "training/rate_records.hpp"

#include <fmt/format.h>

#include "tests/support/jobs.hpp"
#include "tools/terminal/views.hpp"
#include "training/tournament.hpp"

namespace orbital {
namespace {

class RatingsJob : public Jobs {
 protected:
  static std::string resigned(const std::string& white, const std::string& black,
                              const char* winner) {
    return json_line({{"game", "connect4"},
                      {"white", white},
                      {"black", black},
                      {"result", {{"winner", winner}, {"reason", "resigned"}}}}) +
           "\n";
  }

  static void play(const char* out, const char* first, const char* openings = "random",
                   const std::optional<std::string>& moves = {}) {
    tournament({.players = {first, "random"},
                .position = {.game_name = "connect4", .moves = moves},
                .games = 2,
                .openings = openings,
                .out = out});
  }
};

TEST_F(RatingsJob, ReadsAnyRecordsAndRefusesWhatCannotBeRated) {
  folder.write("games", resigned("a", "b", "white") + resigned("a", "b", "white") +
                            resigned("b", "a", "black") + resigned("b", "a", "white") +
                            resigned("a", "a", "white"));
  const Json table = rate_records({.files = {"games"}, .table = {.anchor = "b"}}).json();
  EXPECT_EQ(table["games"], 4);
  EXPECT_EQ(table["pairings"].size(), 1);
  EXPECT_EQ(table["players"][0]["wins"], 3);
  folder.write("others", resigned("c", "d", "white"));
  EXPECT_REFUSED(rate_records({{"others", "games"}}), "no games link");
}

TEST_F(RatingsJob, GamesWithoutStepsOrWithOtherResultsAreNoCopies) {
  // Ann wins the first 18 games, with each colour in turn.
  const auto rated = [&](const std::string& steps) {
    std::string games;
    for (int game = 0; game < 20; ++game) {
      const bool is_black = game % 2 == 0;
      games += fmt::format("(;SZ[9]KM[7.5]PB[{}]PW[{}]RE[{}+R]{})\n", is_black ? "Ann" : "Bob",
                           is_black ? "Bob" : "Ann", is_black == (game < 18) ? 'B' : 'W', steps);
    }
    folder.write("games.sgf", games);
    return rate_records({.files = {"games.sgf"}, .table = {.anchor = "Bob"}}).json();
  };
  const auto ann_in = [](const Json& table) {
    return table["players"][table["players"][0]["name"] == "Ann" ? 0 : 1];
  };
  const Json bare = rated("");
  EXPECT_EQ(bare["distinct_games"], 20);
  EXPECT_EQ(ann_in(bare)["wins"], 18);
  // A score of 90% is a lead of 382 Elo, which the prior draws in a little.
  EXPECT_GT(ann_in(bare)["elo"], 280);
  EXPECT_LT(ann_in(bare)["elo"], 382);
  EXPECT_GT(ann_in(bare)["elo_low"], 0);

  // Here there are two different pairs, of which Ann wins one and Bob the other.
  const Json alike = rated(";B[ee];W[cc]");
  EXPECT_EQ(alike["distinct_games"], 2);
  EXPECT_EQ(ann_in(alike)["losses"], 2);
  EXPECT_GE(ann_in(alike)["elo"], -1e-6);
}

TEST_F(RatingsJob, PoolsOtherContestsOnlyIfAsked) {
  play("plain", "greedy");
  play("moved", "greedy", "random", "4 4");
  play("doubt", "greedy", "doubt");
  EXPECT_REFUSED(rate_records({{"plain", "moved"}}), "another start");
  EXPECT_REFUSED(rate_records({{"plain", "doubt"}}), "another kind of openings");
  const Json pooled = rate_records({.files = {"plain", "moved", "doubt"}, .pools = true}).json();
  EXPECT_EQ(pooled["games"], 6);
  EXPECT_EQ(pooled["openings"], "mixed");
}

TEST_F(RatingsJob, TellsNamesakesApart) {
  play("first", "mcts:sims=2,name=mine");
  play("second", "mcts:sims=9,name=mine");
  const RatingTable table = rate_records({{"first", "second", "first"}});
  EXPECT_THAT(table.standings.names, testing::ElementsAre("mine", "random", "mine (version 2)"));
  EXPECT_EQ(table.standings.totals[0].games(), 4);
  EXPECT_EQ(table.standings.totals[2].games(), 2);
}

TEST_F(RatingsJob, GivesTheTotalsOfThreeHundredPlayers) {
  // In a ring, each player beats the next one once, and every third player does so twice.
  constexpr int kPlayers = 300;
  const auto wins_of = [](int player) { return player % 3 == 0 ? 2 : 1; };
  std::string games;
  for (int player = 0; player < kPlayers; ++player) {
    const std::string own = fmt::format("p{}", player);
    const std::string next = fmt::format("p{}", (player + 1) % kPlayers);
    games += resigned(own, next, "white");
    if (wins_of(player) == 2) games += resigned(next, own, "black");
  }
  folder.write("games", games);
  const RatingTable table = rate_records({{"games"}});
  const Json players = table.json()["players"];
  const std::vector<std::string> rows = split(table.csv(), '\n');
  ASSERT_EQ(players.size(), kPlayers);
  for (int player = 0; player < kPlayers; ++player) {
    const int losses = wins_of(player + kPlayers - 1);
    EXPECT_EQ(players[player]["wins"], wins_of(player));
    EXPECT_EQ(players[player]["losses"], losses);
    EXPECT_THAT(rows[player + 1],
                testing::EndsWith(fmt::format(",{},0,{}", wins_of(player), losses)));
  }
  EXPECT_THAT(standings_view(table), testing::ContainsRegex(" p297 [^\n]* 2 +0 +1 +66\\.7%"));
}

}  // namespace
}  // namespace orbital
