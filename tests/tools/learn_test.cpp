#include "tests/tools/program.hpp"

namespace orbital {
namespace {

using testing::HasSubstr;

class Learn : public Program {
 protected:
  Json learn(const std::string& arguments) const {
    return json("learn network.blocks=1 network.channels=32 learner.batch_size=64 " + arguments);
  }
};

TEST_F(Learn, CopiesAPlayerAndGivesAModelToTrainOn) {
  output("selfplay best:sims=8 --game connect4 --games 300 --targets --out games.jsonl");
  const Json learned = learn("games.jsonl --out learned");
  EXPECT_EQ(learned["games"], 300);
  EXPECT_EQ(learned["skipped"], 0);
  EXPECT_GT(learned["held_out_games"], 0);
  EXPECT_GT(learned["held_out_accuracy"], 0.3) << "chance is about a sixth";
  EXPECT_EQ(
      json("train connect4 --init learned generations=1 selfplay.games=8 evaluation.baselines=[]")
          ["generations"],
      1);
}

TEST_F(Learn, MovesItsWindowThroughALargerCorpus) {
  output("selfplay greedy --game connect4 --games 1500 --out games.jsonl");
  const Json learned = learn("games.jsonl replay.window=1000 generations=1 --out learned");
  EXPECT_GT(learned["positions"], 2 * 8192) << "it has several chunks";
  EXPECT_NEAR(learned["passes"], 1, 0.01);
}

TEST_F(Learn, SkipsBadGamesWithTheirLines) {
  folder.write("games.txt",
               "\xEF\xBB\xBF"
               "4 4 3 3 2 2 1\r\n\r\n4 9\r\n1. 4 2. 5 3. 4\r\n44455\r\n{broken\r\n"
               R"({"game": "neutron", "moves": ["a1-a4"]})"
               "\n"
               R"({"moves": "4 4", "targets": [null]})");
  const Json learned = learn("games.txt --game connect4 generations=1 --out learned");
  EXPECT_EQ(learned["games"], 3);
  EXPECT_EQ(learned["positions"], 7 + 3 + 5);
  EXPECT_THAT(learned["faults"].get<std::vector<std::string>>(),
              testing::ElementsAre(HasSubstr("line 3: step 2: '9'"), HasSubstr("line 6"),
                                   HasSubstr("line 7: it is a game of neutron"),
                                   HasSubstr("line 8: \"targets\"")));
}

TEST_F(Learn, WarnsOfOneSidedGames) {
  folder.write("games.txt", join(std::vector<std::string>(100, "1212121"), "\n"));
  EXPECT_THAT(shell("orbital learn games.txt --game connect4 generations=1 --out new").errors,
              HasSubstr("one colour won 100.0%"));
}

TEST_F(Learn, ReadsAFolderOfSgfWithResignedGames) {
  create_directory(folder / "games");
  folder.write("games/a.SGF",
               "(;SZ[5]KM[7.5]RE[B+R];B[cc];W[cb];B[bb])(;SZ[5]KM[7.5];B[cc];W[cc])");
  folder.write("games/b.sgf", "(;SZ[5]KM[7.5];B[cc];W[];B[])");
  const Json learned = learn("games generations=20 --out learned");
  EXPECT_EQ(learned["game"], "go:size=5");
  EXPECT_EQ(learned["games"], 2);
  EXPECT_THAT(learned["faults"][0].get<std::string>(), HasSubstr("a.SGF, game 2: move 2"));
}

TEST_F(Learn, RefusesWhatWouldBeLostOrIgnored) {
  folder.write("games.txt", "4 4 3");
  expect_refusal("learn games.txt --game connect4 --out run", "holds a training run");
  expect_refusal("learn games.txt --game connect4 selfplay.sims=4 --out new", "has no effect");
  expect_refusal("learn games.txt --out new", "add --game");
  expect_refusal("learn missing.jsonl --out new", "missing.jsonl");
  EXPECT_FALSE(exists(folder / "new"));
}

TEST_F(Learn, AnyGameIsAConfig) {
  const Json run = json(
      "train connect4:width=5,height=4 generations=1 selfplay.games=8 evaluation.baselines=[]");
  EXPECT_EQ(run["run"], "runs/connect4-width=5-height=4");
  EXPECT_EQ(json("inspect runs/connect4-width=5-height=4")["game"], "connect4:width=5,height=4");
  expect_refusal("train connect4:width=3", "width");
}

}  // namespace
}  // namespace orbital
