#include "training/play_itself.hpp"

#include "tests/support/jobs.hpp"
#include "tools/terminal/views.hpp"

namespace orbital {
namespace {

using testing::HasSubstr;
using PlayItself = Jobs;

TEST_F(PlayItself, SumsUpTheGamesThatItWrites) {
  const Json summary =
      play_itself({.player = "run:sims=16", .games = 40, .out = "games", .with_targets = true})
          .json();
  std::size_t steps = 0;
  for (const Json& record : lines_in("games")) {
    steps += record["moves"].size();
    EXPECT_EQ(record["targets"].size(), record["moves"].size());
  }
  EXPECT_EQ(summary["steps"], steps);
  EXPECT_EQ(summary["white_wins"].get<int>() + summary["draws"].get<int>() +
                summary["black_wins"].get<int>(),
            40);
  EXPECT_REFUSED(play_itself({.player = "run", .out = "new.sgf"}), "only Go and Othello");
}

TEST_F(PlayItself, GamesOfEqualLengthGiveAnIntervalWithAWidth) {
  const Json summary = play_itself({"random", {"atoms:max_turns=5"}, 7}).json();
  EXPECT_EQ(summary["turn_limit_draws"], 7);
  EXPECT_LT(summary["steps_per_game"]["low"], summary["steps_per_game"]["high"]);
}

TEST_F(PlayItself, OneGameGivesNoInterval) {
  const SelfPlayResult one = play_itself({"random", {"go"}, 1});
  const Json summary = parse_json(json_line(one.json()));
  EXPECT_EQ(summary["steps_per_game"]["mean"], summary["steps"]);
  for (const char* key : {"white_score", "black_score", "draw_rate", "steps_per_game",
                          "turns_per_game", "legal_steps"})
    EXPECT_TRUE(summary[key]["low"].is_null() && summary[key]["high"].is_null()) << key;
  EXPECT_THAT(summary_view(one.summary),
              testing::Not(testing::ContainsRegex("[0-9%] to [0-9]|nan")));
  EXPECT_THAT(summary_view(play_itself({"random", {"go"}, 2}).summary),
              testing::ContainsRegex("[0-9%] to [0-9]"));
}

TEST_F(PlayItself, LittleMemoryMeansFewerGamesAtOnceOrAWarning) {
  const auto warnings_in = [](int megabytes, const char* player, int games, const char* out) {
    return warnings_of([&] {
      play_itself({.player = player,
                   .games = games,
                   .out = out,
                   .compute = {.threads = 1, .memory_mb = megabytes}});
    });
  };
  EXPECT_EQ(warnings_in(1, "run:sims=300", 16, "small"), "");
  warnings_in(1024, "run:sims=300", 16, "large");
  EXPECT_TRUE(bytes_of("small") == bytes_of("large"));
  EXPECT_THAT(warnings_in(1, "run:sims=9000", 1, "full"), HasSubstr("raise --memory"));

  TrainRequest run = run_of("quick",
                            "generations=1 selfplay.games=2 selfplay.sims=9000 network.channels=8 "
                            "evaluation.suite=none evaluation.baselines=[]");
  run.compute.memory_mb = 1;
  EXPECT_THAT(warnings_of([&] { train(run); }), HasSubstr("raise --memory"));
}

}  // namespace
}  // namespace orbital
