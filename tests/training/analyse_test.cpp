#include "training/analyse.hpp"

#include "tests/support/jobs.hpp"

namespace orbital {
namespace {

using testing::HasSubstr;
using AnalyseJob = Jobs;

TEST_F(AnalyseJob, ListsEveryStepWithTheNetworksOwnPriors) {
  const Json raw = analyse({.player = "run", .simulations = 0}).json();
  const Json searched = analyse({.player = "run", .simulations = 500}).json();
  ASSERT_EQ(searched["steps"].size(), 13);
  EXPECT_EQ(searched["best"], searched["steps"][0]["step"]);
  int visits = 0;
  for (const Json& step : searched["steps"]) {
    visits += step["visits"].get<int>();
    const auto same = std::ranges::find(raw["steps"], step["step"],
                                        [](const Json& other) { return other["step"]; });
    EXPECT_EQ(step["prior"], same->at("prior"));
  }
  EXPECT_EQ(visits, 500);
  EXPECT_FALSE(raw.contains("margin"));
}

TEST_F(AnalyseJob, SearchesThroughLibTorch) {
  EXPECT_EQ(analyse({.player = "run:backend=torch", .simulations = 500}).json()["simulations"],
            500);
}

TEST_F(AnalyseJob, AReviewFindsTheWorstStep) {
  EXPECT_EQ(analyse({.player = "mcts:sims=4000",
                     .position = {.game_name = "connect4", .moves = "4 4 3 3 2 1 5"},
                     .reviews = true,
                     .compute = {.threads = 1}})
                .json()["worst"][0],
            4);
}

TEST_F(AnalyseJob, GivesTheMargin) {
  const Json analysis = analyse({"mcts", {"othello:size=4", "wwww/wwww/wbbb/wbb. w play"}}).json();
  EXPECT_EQ(analysis["margin"], 14);
  EXPECT_EQ(analysis["steps"][0]["margin"], 14);
}

TEST_F(AnalyseJob, FollowsTheKomiInForce) {
  const auto black_under = [](const char* game) {
    return analyse({"best:sims=0,backend=eigen", {.game_name = game, .moves = "e5 c4"}}).json();
  };
  const Json usual = black_under("go");
  const Json raised = black_under("go:komi=30");
  EXPECT_NEAR(raised["margin"].get<double>(), usual["margin"].get<double>() - 22.5, 0.01);
  EXPECT_LT(raised["wdl"][0].get<double>(), usual["wdl"][0].get<double>() - 0.1);

  // Under the komi that it was trained with, the answer is the network's own.
  State state = state_of("go", "", "e5 c4");
  const auto model = resolve("best", &state.game(), {}).model();
  Query query;
  query.ask(state);
  network_evaluators(make_backends(*model, BackendKind::Eigen, "cpu"))()->evaluate_one(query);
  EXPECT_NEAR(usual["wdl"][0].get<double>(), query.wdl.win, 1e-4);
  EXPECT_NEAR(usual["margin"].get<double>(), query.margin * state.game().layout().margin_range,
              0.01);
}

TEST_F(AnalyseJob, WarnsOfOtherRulesAndOfOptionsWithoutEffect) {
  EXPECT_THAT(warnings_of([] { analyse({"run", {"neutron:max_turns=9"}}); }),
              HasSubstr("max_turns=9"));
  for (const std::string options : {"search=gumbel,cpuct=2", "sims=0,ms=5", "temperature=1"})
    EXPECT_THAT(warnings_of([&] { analyse({"run:" + options}); }), HasSubstr("no effect"))
        << options;
}

TEST_F(AnalyseJob, AlphaBetaKeepsToItsClock) {
  // No machine reaches that depth.
  EXPECT_THAT(warnings_of([] { analyse({"alphabeta:depth=64,ms=20", {"atoms"}}); }),
              HasSubstr("ran out of time"));
}

}  // namespace
}  // namespace orbital
