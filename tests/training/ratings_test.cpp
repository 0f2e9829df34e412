#include <gtest/gtest.h>

#include "core/support/random.hpp"
#include "training/arena/stopping_rule.hpp"

namespace orbital {
namespace {

/// How simulated games go. Its draws follow another law than the fit's, as real ones would.
struct World {
  double first_move = 0;
  double draws = 0;
  /// Each opening favours White or Black by this much, which ties its two games together.
  double opening_bias = 0;

  int outcome(double lead, Random& random) const {
    const double score = expected_score(lead);
    const double draw = draws * 2 * std::min(score, 1 - score);
    const double roll = random.uniform();
    if (roll < draw) return 1;
    return roll < score + draw / 2 ? 2 : 0;
  }

  void play_pair(Tally& tally, double lead, Random& random) const {
    const double for_white = first_move + (random.chance(0.5) ? opening_bias : -opening_bias);
    const int as_white = outcome(lead + for_white, random);
    ++tally.pairs[as_white][outcome(lead - for_white, random)];
  }
};

double coverage(const std::vector<double>& truth, const World& world, int pairs) {
  constexpr int kTrials = 1000;
  const int players = static_cast<int>(truth.size());
  Random random(7);
  int covered = 0;
  for (int trial = 0; trial < kTrials; ++trial) {
    std::vector<Tally> tallies;
    for (int first = 0; first < players; ++first) {
      for (int second = first + 1; second < players; ++second) {
        Tally& tally = tallies.emplace_back(Tally{first, second});
        for (int i = 0; i < pairs; ++i)
          world.play_pair(tally, truth[first] - truth[second], random);
      }
    }
    const Ratings ratings = fit_ratings(players, tallies);
    for (int i = 0; i < players; ++i)
      covered += ratings.elo[i].low <= truth[i] && truth[i] <= ratings.elo[i].high ? 1 : 0;
  }
  const double share = static_cast<double>(covered) / kTrials / players;
  std::printf("coverage %.3f\n", share);
  return share;
}

TEST(Ratings, IntervalsCoverTheTruthNineteenTimesInTwenty) {
  EXPECT_NEAR(coverage({-25, 25}, {}, 20), 0.95, 0.03);
  EXPECT_NEAR(coverage({-150, 0, 30, 120}, {.first_move = 80, .draws = 0.3}, 20), 0.95, 0.03);
  EXPECT_NEAR(coverage({-300, 50, 250}, {.first_move = 30, .draws = 0.1}, 50), 0.95, 0.03);
  EXPECT_NEAR(coverage({-20, 0, 20}, {.draws = 0.8}, 100), 0.95, 0.03);
  // Counting these games as independent would cover the truth nearly always.
  EXPECT_NEAR(coverage({0, 0}, {.opening_bias = 300}, 100), 0.95, 0.03);
}

TEST(Ratings, RecoverTheLeadAndTheFirstMove) {
  Tally tally{0, 1};
  Random random(1);
  for (int i = 0; i < 50'000; ++i)
    World{.first_move = 60, .draws = 0.4}.play_pair(tally, 100, random);
  const Ratings ratings = fit_ratings(2, {tally}, 1);
  EXPECT_NEAR(ratings.elo[0].value, 100, 4);
  EXPECT_EQ(ratings.elo[1].value, 0);
  EXPECT_NEAR(ratings.first_move.value, 60, 4);
}

TEST(Ratings, StayFiniteAndOpenWhenAllGamesEndAlike) {
  for (const std::int64_t pairs : {1, 10, 100'000}) {
    for (int as_white = 0; as_white < 3; ++as_white) {
      for (int as_black = 0; as_black <= Tally::kUnplayed; ++as_black) {
        Tally tally{0, 1};
        tally.pairs[as_white][as_black] = pairs;
        const std::vector<Interval> elo = fit_ratings(2, {tally}).elo;
        EXPECT_NEAR(elo[0].value + elo[1].value, 0, 1e-3);
        EXPECT_TRUE(elo[0].low > -5000 && elo[0].low < elo[0].high && elo[0].high < 5000)
            << pairs << " x " << as_white << as_black << ": " << elo[0].low << " to "
            << elo[0].high;
      }
    }
  }
}

TEST(Sprt, KeepsItsErrorRates) {
  constexpr int kTrials = 2000;
  Random random(3);
  for (const Sprt sprt : {Sprt{0, 20}, Sprt{0, 100}}) {
    for (const double draws : {0.0, 0.7}) {
      for (const double lead : {sprt.elo0, sprt.elo1}) {
        int wrong = 0;
        for (int trial = 0; trial < kTrials; ++trial) {
          Tally tally{0, 1};
          while (Sprt::verdict(sprt.log_likelihood_ratio(tally)) == Sprt::Verdict::Undecided)
            World{.draws = draws}.play_pair(tally, lead, random);
          wrong += (Sprt::verdict(sprt.log_likelihood_ratio(tally)) == Sprt::Verdict::H1) ==
                           (lead == sprt.elo1)
                       ? 0
                       : 1;
        }
        std::printf("error rate %.3f\n", static_cast<double>(wrong) / kTrials);
        EXPECT_LT(wrong, kTrials * 0.06);  // 5%, and two standard errors of this experiment.
      }
    }
  }
}

TEST(Statistics, WilsonsInterval) {
  EXPECT_NEAR(share_interval(10, 100).low, 0.0552, 1e-4);
  EXPECT_NEAR(share_interval(10, 100).high, 0.1744, 1e-4);
  EXPECT_NEAR(share_interval(0, 20).high, 0.1611, 1e-4);
}

}  // namespace
}  // namespace orbital
