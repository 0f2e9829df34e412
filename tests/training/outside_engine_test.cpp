// Outside engines as players. Most of them here are shell scripts.

#include <unistd.h>

#include "core/support/child_process.hpp"
#include "tests/support/jobs.hpp"
#include "tools/terminal/views.hpp"
#include "training/learn.hpp"
#include "training/rate_records.hpp"
#include "training/tournament.hpp"

namespace orbital {
namespace {

using testing::HasSubstr;

class OutsideEngines : public Jobs {
 protected:
  static constexpr const char* kKo = ".bw../bw.w./.bw../.bw../.bw.. b ko:c4";
  static constexpr const char* kAfterAPass = ".bw../.bw../.bw../.bw../.bw.. b passed";

  OutsideEngines() {
    folder.write("ugi.sh", R"(while read -r command rest; do
  case $command in ugi) echo ugiok ;; isready) echo readyok ;; go) eval "$1" ;; esac
done)");
    folder.write("gtp.sh", R"(while read -r command rest; do
  echo "$command $rest" >> heard
  case $command in
    genmove) printf '= %s\r\n\r\n' "$1" ;;
    final_status_list) printf '%s %s\n\n' "${2:-?}" "$3" ;;
    *) printf '=\n\n' ;;
  esac
done)");
  }

  /// It runs `script` whenever it is asked for a step.
  static std::string ugi_that(const std::string& script, const std::string& timeout = "600") {
    return "ugi:cmd=sh,args=ugi.sh \"" + script + "\",ms=1,name=engine,timeout=" + timeout;
  }
  static std::string gtp_that_says(const std::string& step) {
    return "gtp:cmd=sh,args=gtp.sh " + step;
  }

  /// `engine` has Black in one game and White in the other.
  Json go_from(const std::string& position, const std::string& engine) const {
    folder.write("book", json_line({{"position", position}}));
    return tournament({.players = {engine, "random"},
                       .position = {"go:size=5"},
                       .games = 2,
                       .openings = "book",
                       .compute = {.threads = 1}})
        .json();
  }
};

TEST_F(OutsideEngines, OneThatExitsAtOnceIsAnErrorAndPlaysNoGame) {
  const std::string keys = kTinyRun + "generations=1 evaluation.baselines=";
  for (const std::string engine : {"ugi:cmd=true", "gtp:cmd=true"}) {
    TournamentRequest request{
        .players = {"random", engine}, .position = {"othello:size=4"}, .out = "games"};
    EXPECT_REFUSED(tournament(request), "before it had begun to play");
    request.sprt = {0, 50};
    EXPECT_REFUSED(tournament(request), "before it had begun to play");
    EXPECT_TRUE(!exists(folder / "games") || is_empty(folder / "games"));

    EXPECT_REFUSED(train(run_of("othello:size=4", keys + engine, "new")),
                   "before it had begun to play");
    EXPECT_TRUE(!exists(folder / "new/metrics.jsonl") || is_empty(folder / "new/metrics.jsonl"));
  }
}

TEST_F(OutsideEngines, AFaultyOneForfeitsAndTheTournamentGoesOn) {
  const auto expect_forfeits = [](const std::string& engine, int games, const char* cause) {
    Json table;
    EXPECT_THAT(warnings_of([&] {
                  table = tournament({.players = {engine, "random"},
                                      .position = {"neutron"},
                                      .games = games,
                                      .openings = "random",
                                      .compute = {.threads = 2}})
                              .json();
                }),
                HasSubstr(cause));
    EXPECT_EQ(table["reasons"]["forfeit"], games);
    EXPECT_EQ(table["players"][1]["wins"], games);
  };
  expect_forfeits(ugi_that("exit"), 4, "ended");
  expect_forfeits(ugi_that("echo bestmove z9"), 4, "illegal step 'z9'");
  // These never answer. The limit need only be long enough for a shell to start.
  expect_forfeits(ugi_that("sleep 100", "1"), 2, "in time");
  expect_forfeits(ugi_that("yes info", "1"), 2, "in time");
}

TEST_F(OutsideEngines, ForfeitsShowInEveryTableAndTeachNothing) {
  const RatingTable played = tournament({.players = {"random", ugi_that("exit")},
                                         .position = {"connect4"},
                                         .games = 4,
                                         .openings = "random",
                                         .out = "games"})
                                 .table;
  for (const RatingTable& table : {played, rate_records({{"games"}})}) {
    const Json json = table.json();
    EXPECT_EQ(json["players"][0]["forfeits"], 0);
    EXPECT_EQ(json["players"][1]["forfeits"], 4);
    EXPECT_EQ(json["pairings"][0]["second_forfeits"], 4);
    EXPECT_THAT(split(trim(table.csv()), '\n'),
                testing::ElementsAre(testing::EndsWith(",losses,forfeits"),
                                     testing::EndsWith(",4,0,0,0"), testing::EndsWith(",0,0,4,4")));
    EXPECT_THAT(standings_view(table), testing::ContainsRegex("engine [^\n]* 0\\.0% +4\n"));
    EXPECT_THAT(standings_view(table), HasSubstr("(4 forfeited)"));
  }
  EXPECT_REFUSED(learn({.files = {"games"}, .out = "learned"}), "4 were skipped");

  TrainRequest run =
      run_of("quick", kTinyRun + "game=connect4 generations=1 evaluation.baseline_games=4", "new");
  run.overrides.emplace_back("evaluation.baselines",
                             Json::array({"random", ugi_that("exit")}).dump());
  train(run);
  const Json scores = lines_in("new/metrics.jsonl").back()["scores"];
  EXPECT_EQ(scores["engine"]["forfeits"], 4);
  EXPECT_EQ(scores["random"]["forfeits"], 0);
}

TEST_F(OutsideEngines, OneOfGtpMayResignOrPassButNotCheat) {
  Json reasons;
  const auto warnings_with = [&](const std::string& step) {
    return warnings_of([&] {
      reasons =
          tournament(
              {.players = {gtp_that_says(step), "greedy"}, .position = {"go:size=5"}, .games = 2})
              .json()["reasons"];
    });
  };
  EXPECT_EQ(warnings_with("resign"), "");
  EXPECT_EQ(reasons, Json({{"resigned", 2}}));
  EXPECT_THAT(warnings_with("PASS"), HasSubstr("count as alive"));
  EXPECT_THAT(warnings_with("z9"), HasSubstr("illegal step"));
  EXPECT_EQ(reasons, Json({{"forfeit", 2}}));
}

TEST_F(OutsideEngines, OneThatLeavesDeadStonesIsRefusedInsteadOfLosing) {
  const char* position = "b..../...../...../...../....w b play";
  EXPECT_EQ(go_from(position, gtp_that_says("pass ="))["games"], 2);
  EXPECT_REFUSED(go_from(position, gtp_that_says("pass = e1")), "leaves dead stones");
}

TEST_F(OutsideEngines, AKoOrAPassOfAnOpeningIsReplayedInGtp) {
  const auto heard_from = [&](const char* position) {
    folder.write("heard", "");
    EXPECT_EQ(go_from(position, gtp_that_says("resign"))["reasons"], Json({{"resigned", 2}}));
    return lower_case(bytes_of("heard"));
  };
  // Black's stone on c4 is put back, and White takes it by playing on b4.
  const std::string ko = heard_from(kKo);
  EXPECT_THAT(ko, HasSubstr("play b c4\n"));
  EXPECT_THAT(ko, HasSubstr("play white b4\ngenmove black\n"));
  EXPECT_THAT(ko, testing::Not(HasSubstr("play w b4\n")));
  EXPECT_THAT(heard_from(kAfterAPass), HasSubstr("play white pass\ngenmove black\n"));
}

TEST_F(OutsideEngines, AKoThatNoCaptureLeadsToIsRefused) {
  EXPECT_REFUSED(go_from("..w../.w.w./..w../...../..... b ko:c4", gtp_that_says("resign")),
                 "no legal step leads to it");
}

/// Debian's `gnugo` and `grhino`.
class ClassicalEngines : public OutsideEngines {
 protected:
  static constexpr const char* kGnuGo =
      "gtp:cmd=/usr/games/gnugo,args=--mode gtp --level 1 --chinese-rules --positional-superko "
      "--seed 1";

  void SetUp() override {
    if (access("/usr/games/gnugo", X_OK) == 0 && access("/usr/games/gtp-rhino", X_OK) == 0) return;
    GTEST_SKIP() << "gnugo and gtp-rhino are not in /usr/games";
  }
};

TEST_F(ClassicalEngines, GrhinoPlaysWholeGames) {
  const Json table =
      tournament({.players = {"gtp:cmd=/usr/games/gtp-rhino,args=-l 1 -b 0", "random"},
                  .position = {"othello"},
                  .games = 10})
          .json();
  EXPECT_EQ(table["reasons"], Json({{"discs", 10}}));
  EXPECT_GE(table["players"][0]["wins"], 9);
}

TEST_F(ClassicalEngines, GnuGoPlaysOnFromAKoOrAPass) {
  for (const char* position : {kKo, kAfterAPass}) {
    const Json table = go_from(position, kGnuGo);
    EXPECT_EQ(table["games"], 2);
    EXPECT_FALSE(table["reasons"].contains("forfeit")) << position;
  }
}

TEST_F(ClassicalEngines, GnuGoCleansUpAndReadsOurSgfToTheSameBoard) {
  EXPECT_EQ(tournament({.players = {kGnuGo, "random"},
                        .position = {"go:size=7"},
                        .games = 2,
                        .out = "games.sgf"})
                .json()["players"][0]["wins"],
            2);
  folder.write("first.sgf", split(bytes_of("games.sgf"), '\n')[0]);
  const std::vector<std::string> rows =
      PositionRequest{.record = "first.sgf"}.state().position_text().rows;
  for (const std::string colour : {"black", "white"}) {
    std::set<std::string> ours{"="};
    for (int cell = 0; cell < 49; ++cell) {
      if (rows[cell / 7][cell % 7] == colour[0])
        ours.insert(static_cast<char>('A' + cell % 7) + std::to_string(7 - cell / 7));
    }
    ChildProcess gnugo({"/usr/games/gnugo", "--mode", "gtp", "-l", "first.sgf"});
    gnugo.write_line("list_stones " + colour, 600);
    const std::vector<std::string> theirs = split_words(gnugo.read_line(600).value_or(""));
    EXPECT_EQ(std::set(theirs.begin(), theirs.end()), ours);
  }
}

}  // namespace
}  // namespace orbital
