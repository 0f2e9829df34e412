#include "training/learn.hpp"

#include <cmath>

#include "core/records/record_files.hpp"
#include "tests/support/jobs.hpp"
#include "training/play_itself.hpp"
#include "training/study/corpus.hpp"

namespace orbital {
namespace {

using testing::HasSubstr;

class LearnJob : public Jobs {
 protected:
  static LearnResult learn_from(const Path& file, const std::string& assignments = "",
                                const std::string& out = "learned") {
    return learn({.files = {file},
                  .overrides = overrides("network.blocks=1 network.channels=32 " + assignments),
                  .out = out,
                  .compute = {.threads = 1}});
  }

  /// What `learn` takes from one game of SGF, when it learns `game`.
  Samples samples_in(const std::string& sgf, const std::string& game) const {
    const Game& learned = find_game(game);
    Samples samples(learned.layout());
    samples.add_game(
        game_to_learn(read_record(LineReader(folder.write("game.sgf", sgf)), nullptr), learned), 1);
    return samples;
  }
};

TEST_F(LearnJob, CopiesAPlayerAndGivesAModelToTrainOn) {
  play_itself({.player = "best:sims=8",
               .position = {"connect4"},
               .games = 300,
               .out = "games.jsonl",
               .with_targets = true});
  const LearnResult learned = learn_from("games.jsonl", "learner.batch_size=64");
  EXPECT_EQ(learned.games, 300);
  EXPECT_EQ(learned.skipped, 0);
  EXPECT_GT(learned.held_out_games, 0);
  EXPECT_GT(learned.held_out->accuracy, 0.3) << "chance is about a sixth";
  EXPECT_LT(learned.held_out->policy_loss, std::log(7));
  EXPECT_GT(learned.held_out->value_loss, 0);
  EXPECT_EQ(train(run_of("connect4", kTinyRun + "generations=1 evaluation.baselines=[]", "new",
                         "learned"))
                ->generations,
            1);
}

TEST_F(LearnJob, MovesItsWindowThroughALargerCorpus) {
  play_itself({.player = "greedy", .position = {"connect4"}, .games = 1500, .out = "games.jsonl"});
  const LearnResult learned =
      learn_from("games.jsonl", "learner.batch_size=64 replay.window=1000 generations=1");
  EXPECT_GT(learned.positions, 2 * 8192) << "it has several chunks";
  EXPECT_NEAR(learned.passes, 1, 0.01);
}

TEST_F(LearnJob, SkipsBadGamesWithTheirLines) {
  folder.write("games.txt",
               "\xEF\xBB\xBF"
               "4 4 3 3 2 2 1\r\n\r\n4 9\r\n1. 4 2. 5 3. 4\r\n44455\r\n{broken\r\n"
               R"({"game": "neutron", "moves": ["a1-a4"]})"
               "\n"
               R"({"moves": "4 4", "targets": [null]})"
               "\n"
               R"({"moves": "4 4", "result": {"winner": "black", "reason": "forfeit"}})");
  const LearnResult learned = learn_from("games.txt", "game=connect4 generations=1");
  EXPECT_EQ(learned.games, 3);
  EXPECT_EQ(learned.positions, 7 + 3 + 5);
  EXPECT_THAT(learned.faults,
              testing::ElementsAre(HasSubstr("line 3: step 2: '9'"), HasSubstr("line 6"),
                                   HasSubstr("line 7: it is a game of neutron"),
                                   HasSubstr("line 8: \"targets\""),
                                   HasSubstr("line 9: the game was forfeited")));
}

TEST_F(LearnJob, WarnsOfOneSidedGames) {
  folder.write("games.txt", join(std::vector<std::string>(100, "1212121"), "\n"));
  EXPECT_THAT(warnings_of([] { learn_from("games.txt", "game=connect4 generations=1"); }),
              HasSubstr("one colour won 100.0%"));
}

TEST_F(LearnJob, ReadsAFolderOfSgfWithResignedGames) {
  create_directory(folder / "games");
  folder.write("games/a.SGF",
               "(;SZ[5]KM[7.5]RE[B+R];B[cc];W[cb];B[bb])(;SZ[5]KM[7.5]AB[cc];W[cc])");
  folder.write("games/b.sgf", "(;SZ[5]KM[7.5];B[cc];W[];B[])");
  const LearnResult learned = learn_from("games", "learner.batch_size=64 generations=20");
  EXPECT_EQ(learned.game, "go:size=5");
  EXPECT_EQ(learned.games, 2);
  EXPECT_THAT(learned.faults, testing::ElementsAre(HasSubstr("a.SGF, game 2: move 1")));
}

TEST_F(LearnJob, ABoardWithADeadStoneTeachesNoMarginOrCells) {
  const std::string walls =
      "(;SZ[5]KM[7.5]RE[W+2.5];B[ca];W[da];B[cb];W[db];B[cc];W[dc];B[cd];W[dd];B[ce];W[de]";
  const Samples dead = samples_in(walls + ";B[bc];W[aa];B[];W[])", "go:size=5");
  ASSERT_EQ(dead.size(), 14);
  for (std::size_t i = 0; i < dead.size(); ++i) {
    EXPECT_TRUE(std::isnan(dead.margin(i)));
    EXPECT_FALSE(dead.has_cell_targets(i));
  }
  // Samples run from the last step back, and that step is White's.
  EXPECT_EQ(dead.value(0).win, 1);

  const Samples clean = samples_in(walls + ";B[];W[])", "go:size=5");
  EXPECT_GT(clean.margin(0), 0);
  EXPECT_TRUE(clean.has_cell_targets(0));
}

TEST_F(LearnJob, AGameOfAnotherKomiTeachesOnlyItsReplayedResult) {
  // Black leads by 5 on the board, so a komi of 7.5 turns the result.
  const std::string walls = ";B[ca];W[da];B[cb];W[db];B[cc];W[dc];B[cd];W[dd];B[ce];W[de]";
  const std::string counted = "(;SZ[5]KM[0.5]RE[B+4.5]" + walls + ";B[];W[])";
  EXPECT_EQ(samples_in(counted, "go:size=5,komi=0.5").value(0).loss, 1);
  EXPECT_EQ(samples_in(counted, "go:size=5").value(0).win, 1);

  const std::string resigned = "(;SZ[5]KM[0.5]RE[B+R]" + walls + ")";
  EXPECT_EQ(samples_in(resigned, "go:size=5,komi=0.5").value(0).loss, 1);
  const MoverWdl unknown = samples_in(resigned, "go:size=5").value(0);
  EXPECT_EQ(unknown.win + unknown.draw + unknown.loss, 0);
}

TEST_F(LearnJob, RefusesWhatWouldBeLostOrIgnored) {
  folder.write("games.txt", "4 4 3");
  EXPECT_REFUSED(learn_from("games.txt", "game=connect4", "run"), "holds a training run");
  EXPECT_REFUSED(learn_from("games.txt", "game=connect4 selfplay.sims=4"),
                 "selfplay.sims has no effect");
  EXPECT_REFUSED(learn_from("games.txt", "game=connect4 network.growth=0.5"),
                 "network.growth has no effect");
  EXPECT_REFUSED(learn_from("missing.jsonl"), "missing.jsonl");
  EXPECT_THAT(notes_of([] { EXPECT_REFUSED(learn_from("games.txt"), "no game to learn from"); }),
              HasSubstr("add --game"));
  EXPECT_FALSE(exists(folder / "learned"));
}

}  // namespace
}  // namespace orbital
