#include "tests/tools/program.hpp"
#include "training/run/run_identity.hpp"

namespace orbital {
namespace {

using testing::HasSubstr;

TEST_F(Program, EveryCommandHasHelpWithAnExample) {
  for (const std::string command :
       {"train",   "selfplay",   "tournament", "analyse", "export",   "score",   "solve",
        "play",    "engine",     "show",       "perft",   "bench",    "games",   "check",
        "inspect", "experiment", "serve",      "ratings", "openings", "balance", "learn"}) {
    EXPECT_THAT(output(command + " --help"), HasSubstr("Example:\n  orbital " + command));
  }
}

TEST_F(Program, BadInputExitsTwoWithTheCauseAndWritesNothing) {
  folder.write("cut.safetensors", bytes_of(folder / "run/best.safetensors").substr(0, 9000));
  expect_refusal("trian", "did you mean 'train'?");
  expect_refusal("perft --game neutron --deep 2", "--deep");
  expect_refusal("train quick selfplay.simz=3", "selfplay.sims");
  expect_refusal("train quick learner.learning_rate=1e6", "learner.learning_rate");
  expect_refusal("train quick generations=1 --minutes 1", "one budget");
  expect_refusal("train quick --device tpu", "cpu, cuda");
  expect_refusal("train atoms --init run", "another game");
  expect_refusal("train quick --init run network.blocks=7", "--init has network.blocks 1");
  expect_refusal("show --game neutron --moves a1-a2", "legal steps: a1-a4");
  expect_refusal("show --game neutron --position 'x w pawn'", "needs 5 rows");
  expect_refusal("selfplay cut.safetensors --out new", "cut short");
  expect_refusal("selfplay run --game bobail --out new", "another game");
  expect_refusal("selfplay run:simz=1 --out new", "did you mean 'sims'?");
  expect_refusal("selfplay random --out new", "--game");
  expect_refusal("selfplay run --out run/best.safetensors", "is a checkpoint");
  expect_refusal("selfplay run --out missing/new", "no folder");
  expect_refusal("tournament run random --anchor nobody --out new", "not among the players");
  expect_refusal("tournament run ugi:cmd=./missing --out new", "not a program");
  expect_refusal("tournament run perfect --out new", "solve --game neutron --table");
  expect_refusal("analyse --game neutron:size=7", "no model of neutron:size=7");
  expect_refusal("bench run --blocks 2", "its own game and network");
  expect_refusal("serve --runs missing", "not a folder");
  expect_refusal("export run --out new", "--format");
  expect_refusal("export mcts --out new.onnx", "has no network");
  expect_refusal("solve --game atoms --from greedy", "go with --suite");
  expect_refusal("solve --game atoms --seconds 0", "--seconds");
  expect_refusal("analyse perfect:ms=20 --game go", "cannot settle");
  expect_refusal("balance connect4 atomz --out new", "atoms");
  expect_refusal("balance connect4 connect4:width=7 --out new", "named twice");
  expect_refusal("balance seed=2 --out new", "at least one game");
  expect_refusal("solve --game bobail --suite 3 --out new", "--table");
  EXPECT_EQ(shell("ORBITAL_KERNEL=sse orbital train quick").status, 2);
  EXPECT_EQ(shell("ls").out, "cut.safetensors\nrun\n");
}

TEST_F(Program, ShowDescribesAPosition) {
  const Json shown = json("show --game gadis:rim=WW..BB.. --moves A1B1 --encode");
  EXPECT_EQ(shown["position"], "wW..BB../w......./......../........ w turn:b");
  EXPECT_EQ(shown["legal"], Json({"ccw", "cw"}));
  EXPECT_EQ(shown["actions"]["cw"], 128);
  EXPECT_EQ(shown["input"][0][1][0], 1);
  EXPECT_TRUE(shown["result"].is_null());
  EXPECT_THAT(output("show --game gadis"), HasSubstr("scored: white 0, black 0"));
  EXPECT_EQ(json("perft --game neutron --depth 3")["nodes"], Json({13, 99, 1022}));
}

TEST_F(Program, ABatchAnswersInOrderAndSurvivesBadLines) {
  const std::string lines = R"({"id": 1, "moves": ["a1-a4"]}
{"id": "two", "moves": ["a1-a2"]}
not JSON
{"id": 4, "game": "connect4", "moves": [4, 4, 3, 3, 2, 2], "other": 0}
)";
  const Outcome outcome = shell("orbital analyze mcts --game neutron --batch - --threads 3", lines);
  EXPECT_EQ(outcome.status, 2);
  EXPECT_EQ(outcome.out,
            shell("orbital analyse mcts --game neutron --batch - --threads 1", lines).out);
  const std::vector<Json> answers = json_lines(outcome.out);
  ASSERT_EQ(answers.size(), 4);
  EXPECT_EQ(answers[0]["to_move"], "black");
  EXPECT_EQ(answers[1]["id"], "two");
  EXPECT_THAT(answers[2]["error"].get<std::string>(), HasSubstr("line 3"));
  EXPECT_EQ(answers[3]["proven"], "win");
}

TEST_F(Program, SelfPlayWritesTheSameBytesOnAnyThreadsAndKernel) {
  const std::string command = "selfplay run:sims=16 --games 40 --targets ";
  output(command + "--threads 1 --out one");
  ASSERT_EQ(shell("ORBITAL_KERNEL=portable orbital " + command + "--threads 2 --out two").status,
            0);
  EXPECT_TRUE(bytes_of("one") == bytes_of("two"));
}

TEST_F(Program, ResultsGoToStandardOutputAndNotesToStandardError) {
  const Outcome best = shell("orbital analyse --game neutron:max_turns=9 --sims 9 --json");
  EXPECT_EQ(parse_json(best.out)["simulations"], 9);
  EXPECT_THAT(best.errors, HasSubstr("best is the shipped model"));
  EXPECT_THAT(best.errors, HasSubstr("warning: "));
  EXPECT_THAT(output("analyse mcts --game othello:size=4 --position 'wwww/wwww/wbbb/wbb. w play'"),
              HasSubstr("+14.0"));
  EXPECT_THAT(output("solve --seconds 0.02 --game atoms"), HasSubstr("not settled"));
}

TEST_F(Program, SolveWritesASuiteThatScoreAndABatchRead) {
  output("solve --game othello:size=4 --suite 3 --from greedy --effort 5000 --out suite");
  EXPECT_EQ(json("score perfect --suite suite")["positions"], 3);
  EXPECT_EQ(json_lines(output("solve --batch suite")).size(), 3);
}

TEST_F(Program, LongLinesNeedNoDeepStack) {
  EXPECT_EQ(
      shell("ulimit -s 512; orbital analyse mcts --game gadis:max_turns=10000 --sims 20000").status,
      0);
}

TEST_F(Program, TrainsResumesAfterASignalAndExports) {
  const std::string command =
      "orbital train quick selfplay.games=8 evaluation.sims=2 --init run --out new --json "
      "generations=";
  const Outcome stopped =
      shell(command +
            "100000 & while [ ! -e new/best.safetensors ] && kill -0 $!; do sleep "
            "0.01; done; kill $!; wait $!");
  EXPECT_EQ(stopped.status, 130);
  const int last = newest_state(RunPaths("new")).value().generation + 1;
  const Outcome resumed = shell(command + std::to_string(last));
  EXPECT_THAT(resumed.errors, HasSubstr("resuming"));
  EXPECT_THAT(resumed.errors,
              testing::ContainsRegex("generation [0-9]+ is [-+][0-9]+ Elo against generation"));
  EXPECT_EQ(parse_json(resumed.out)["generations"], last);
  EXPECT_THAT(bytes_of(folder / "new/metrics.jsonl"), HasSubstr("suite_error_rate"));
  EXPECT_EQ(json("inspect new")["channels"], json("inspect run")["channels"]);
  EXPECT_EQ(json("export new --out copy.safetensors")["format"], "safetensors");
  EXPECT_TRUE(bytes_of(folder / "copy.safetensors") == bytes_of(folder / "new/best.safetensors"));
}

TEST_F(Program, PlayTakesHintsMistakesAndUndoAndSavesTheGame) {
  folder.write("games", "{}");
  const std::string shown = output("play random --game connect4 --side black --out games",
                                   "9\nhint\n4\nundo\n3\nresign\n");
  EXPECT_THAT(shown,
              testing::AllOf(HasSubstr("legal steps: 1 2 3 4 5 6 7"), HasSubstr("best step")));
  const std::vector<Json> records = json_lines(bytes_of(folder / "games"));
  ASSERT_EQ(records.size(), 2);
  EXPECT_EQ(records[1]["moves"].size(), 3);
  EXPECT_EQ(records[1]["moves"][1], "3");
  EXPECT_EQ(records[1]["result"]["winner"], "white");
}

TEST_F(Program, ListsChecksAndBenches) {
  EXPECT_EQ(json("games")["games"].size(), 8);
  EXPECT_EQ(json("check bobail --games 5")["ok"], true);
  const Json bench = json("bench --game gadis --blocks 1 --channels 8 --seconds 0.05");
  for (const char* backend : {"int8", "eigen", "torch_batch1", "torch_batch64"})
    EXPECT_GT(bench["evals_per_second"][backend], 0);
  EXPECT_GT(bench["playout_steps_per_second"], bench["playouts_per_second"]);
  const Json of_run = json("bench run --seconds 0.05");
  EXPECT_EQ(of_run["network"]["channels"], json("inspect run")["channels"]);
  ASSERT_EQ(of_run["generation_seconds"].size(), 7);
  for (const Json& seconds : of_run["generation_seconds"]) EXPECT_GT(seconds, 0);
}

}  // namespace
}  // namespace orbital
