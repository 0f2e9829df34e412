// Nothing is cut short or ignored without a word, and no input takes time or memory out of
// proportion.

#include "tests/tools/program.hpp"

namespace orbital {
namespace {

using testing::HasSubstr;
using Silence = Program;

TEST_F(Silence, LittleMemoryMeansFewerGamesAtOnceOrAWarning) {
  const std::string selfplay = "selfplay run:sims=300 --games 16 --threads 1 ";
  EXPECT_THAT(shell("orbital " + selfplay + "--memory 1 --out small").errors,
              testing::Not(HasSubstr("--memory")));
  output(selfplay + "--out large");
  EXPECT_TRUE(bytes_of(folder / "small") == bytes_of(folder / "large"));
  for (const std::string command :
       {"selfplay run:sims=9000 --games 1",
        "train quick generations=1 selfplay.games=2 selfplay.sims=9000"}) {
    EXPECT_THAT(shell("orbital " + command + " --memory 1").errors, HasSubstr("raise --memory"));
  }
}

TEST_F(Silence, AKeyThatMayMeanThePositionIsNamed) {
  const auto warnings = [&](const std::string& line) {
    return shell("orbital show --game neutron --batch -", line).errors;
  };
  EXPECT_THAT(warnings(R"({"FEN": "x"})"), HasSubstr("the key 'FEN' is ignored"));
  EXPECT_THAT(warnings(R"({"opening": "x"})"), HasSubstr("'opening'"));
  EXPECT_THAT(warnings(R"({"postion": "x", "moves": "a1-a4"})"), HasSubstr("'postion'"));
  EXPECT_EQ(warnings(R"({"moves": "a1-a4", "note": 1, "mover": "b"})"), "");
  EXPECT_EQ(warnings(R"({"id": 1})"), "");
  EXPECT_THAT(
      shell("orbital tournament run random --games 2 --openings -", R"({"fen": "x"})").errors,
      HasSubstr("'fen'"));
}

TEST_F(Silence, AnOptionWithoutEffectIsNamed) {
  for (const std::string options : {"search=gumbel,cpuct=2", "sims=0,ms=5", "temperature=1"}) {
    EXPECT_THAT(shell("orbital analyse run:" + options).errors, HasSubstr("no effect")) << options;
  }
  folder.write("suite", R"({"version": 2, "outcomes": {}})");
  expect_refusal("score run --suite suite", "the suite has version 2");
}

TEST_F(Silence, CopiesOfAGameCountOnce) {
  folder.write("book", R"({"moves": "b1-b4"})");
  const std::string tournament = "tournament best:sims=50 run:sims=0 --openings book ";
  const Json test = json(tournament + "--sprt 0,20 --games 200");
  EXPECT_EQ(test["distinct_games"], 2);
  EXPECT_EQ(test["sprt"]["verdict"], "undecided");
  EXPECT_EQ(test["players"][0]["elo_low"], json(tournament + "--games 2")["players"][0]["elo_low"]);
}

TEST_F(Silence, NoIntervalHasZeroWidth) {
  const Json result = json("tournament best random --game connect4 --games 20");
  ASSERT_EQ(result["players"][0]["wins"], 20);
  EXPECT_LT(result["first_move_elo"]["low"], -100);
  const Json steps = json("selfplay random --game atoms:max_turns=5 --games 7")["steps_per_game"];
  EXPECT_LT(steps["low"], steps["high"]);
}

TEST_F(Silence, AResignedGameGivesFourTurnsAsAnOpening) {
  folder.write("book",
               R"({"moves": "1 1 1 1 1 1", "result": {"winner": "black", "reason": "resigned"}})");
  output("tournament best:sims=0 best:sims=1 --game connect4 --openings book --games 1 --out game");
  const Json moves = parse_json(bytes_of(folder / "game"))["moves"];
  EXPECT_EQ(moves[3], "1");
  EXPECT_FALSE(moves[4] == "1" && moves[5] == "1");
}

TEST_F(Silence, JsonThatIsNotJsonLinesGetsTheCause) {
  for (const auto& [text, cause] :
       std::map<std::string, std::string>{{"[\n{},\n{}\n]", "a JSON array"},
                                          {R"([{"moves": []}])", "a JSON array"},
                                          {"{\n}", "spans lines"},
                                          {"{\"moves\":\u00A0[]}", "a no-break space"},
                                          {"{“moves”: []}", "a curly quote"}}) {
    folder.write("book", text);
    expect_refusal("tournament run random --openings book", cause);
    expect_refusal("score run --suite book", cause);
  }
}

TEST_F(Silence, HugeInputIsRefusedInLittleMemory) {
  const auto list = [](int items) {
    return "{\"moves\": [" + join(std::vector<std::string>(items, "[]"), ",") + "]}\n";
  };
  folder.write("lines", list(2'000'000) + std::string(60'000'000, '1') + "\n{}");
  const std::string limited = "ulimit -d 200000; orbital ";
  const std::vector<Json> answers =
      json_lines(shell(limited + "show --game neutron --threads 1 --batch lines").out);
  ASSERT_EQ(answers.size(), 3);
  EXPECT_THAT(answers[0].value("error", ""), HasSubstr("more than 1000000 values"));
  EXPECT_THAT(answers[1].value("error", ""), HasSubstr("line 2: longer than the limit"));
  EXPECT_EQ(answers[2]["to_move"], "white");

  shell("cp run/best.safetensors padded; truncate -s 1900M zeros padded");
  EXPECT_THAT(shell(limited + "inspect zeros").errors, HasSubstr("not a safetensors file"));
  EXPECT_THAT(shell(limited + "inspect padded").errors, HasSubstr("bytes that no tensor owns"));
}

TEST_F(Silence, AlphaBetaKeepsToItsClock) {
  EXPECT_THAT(shell("orbital analyse alphabeta:depth=64,ms=20 --game atoms").errors,
              HasSubstr("ran out of time"));
}

TEST_F(Silence, TasksThatMpiDoesNotJoinAreRefused) {
  const std::string train = " orbital train quick generations=1 selfplay.games=2";
  for (const std::string launcher :
       {"SLURM_STEP_NUM_TASKS=2", "SLURM_STEP_NUM_TASKS=2 PMI_SIZE=2"}) {
    const Outcome outcome = shell(launcher + train);
    EXPECT_EQ(outcome.status, 2) << launcher;
    EXPECT_THAT(outcome.errors, HasSubstr("MPI")) << launcher;
  }
  EXPECT_FALSE(exists(folder / "runs"));
  EXPECT_EQ(shell("SLURM_NTASKS=4 SLURM_STEP_NUM_TASKS=1" + train).status, 0);
  EXPECT_THAT(shell("PMI_SIZE=2 orbital selfplay run --games 1").errors, HasSubstr("only `train`"));
}

}  // namespace
}  // namespace orbital
