#include "training/score.hpp"

#include "tests/support/jobs.hpp"

namespace orbital {
namespace {

using ScoreJob = Jobs;

TEST_F(ScoreJob, ComparesPlayersOnTheSamePositions) {
  const Json players =
      compare_scores({"random"}, {"run:sims=0,name=run", "random"}).json()["players"];
  EXPECT_EQ(players[1]["name"], "run");
  EXPECT_EQ(players[1]["error_rate"], score({"run:sims=0"}).json()["error_rate"]);
  EXPECT_NEAR(players[1]["difference"],
              players[1]["error_rate"].get<double>() - players[0]["error_rate"].get<double>(),
              1e-12);
  EXPECT_EQ(players[2]["difference"], 0);
  EXPECT_LT(players[2]["difference_high"], 0.003);
}

}  // namespace
}  // namespace orbital
