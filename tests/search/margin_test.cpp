#include "search/players/analysis.hpp"
#include "tests/support/evaluators.hpp"
#include "tests/support/helpers.hpp"

namespace orbital {
namespace {

double best_white_margin(State& state) {
  if (state.finished()) return *state.margin();
  const double sign = state.to_move() == Side::White ? 1 : -1;
  double best = -100;
  for (const Action action : state.legal_actions()) {
    state.play(action);
    best = std::max(best, sign * best_white_margin(state));
    state.undo();
  }
  return sign * best;
}

TEST(Margin, AProvenGameIsPlayedForTheMostDiscs) {
  Random random(1);
  int with_lesser_wins = 0;
  for (int game = 0; game < 60; ++game) {
    State state = state_of("othello:size=6");
    while (!state.finished() && state.steps() < 26) state.play(random.pick(state.legal_actions()));
    if (state.finished()) continue;
    const double best = best_white_margin(state);
    SearchSetup setup = fake_setup(game % 2 == 0 ? Selection::Puct : Selection::Gumbel, 20'000);
    State after = state;
    after.play(Searcher(setup).choose(state));
    EXPECT_EQ(best_white_margin(after), best) << state.text();

    setup.settings.exhaustive = true;
    Searcher analyst(setup);
    const Analysis analysis = analyse(analyst, state, setup.limits);
    EXPECT_EQ(analysis.margin, state.to_move() == Side::White ? best : -best);
    EXPECT_TRUE(analysis.proven);
    if (analysis.steps.size() > 1 && analysis.steps[1].proven == 1 &&
        analysis.steps[1].margin < analysis.margin)
      ++with_lesser_wins;
  }
  EXPECT_GT(with_lesser_wins, 5);
}

/// Gives Black the same chance everywhere, and takes the board's margin for the final one.
class CountingEvaluator final : public Evaluator {
 public:
  explicit CountingEvaluator(float black_wins) : wdl_{1 - black_wins, 0, black_wins} {}

  void evaluate(std::span<Query* const> queries) override {
    for (Query* query : queries) {
      std::fill_n(query->priors.begin(), query->legal.size(),
                  1.0F / static_cast<float>(query->legal.size()));
      query->wdl = for_mover(wdl_, query->state->to_move());
      query->margin = signed_for(query->state->to_move(), query->state->margin_share());
    }
  }

 private:
  WhiteWdl wdl_;
};

std::string chosen(const std::string& position, float black_wins, int simulations = 300) {
  const State state = state_of("go:size=5,komi=0.5", position);
  Searcher searcher(
      {[=] { return std::make_unique<CountingEvaluator>(black_wins); }, {}, {simulations}});
  return state.step_name(searcher.choose(state));
}

TEST(Margin, DecidesBetweenStepsThatWinAlike) {
  // A pass wins by 1.5, but one step takes a dead stone first.
  const std::string with_dead_stone = ".bbw./bbbww/.bbw./bbbww/w.bw. b passed";
  EXPECT_EQ(chosen(with_dead_stone, 1), "b1");
  // Here the search is too short to find that the capture wins too.
  EXPECT_EQ(chosen(with_dead_stone, 0.9F, 8), "pass");
}

TEST(Margin, AWinnerWithNothingLeftToGainPasses) {
  EXPECT_EQ(chosen(".bbw./bbbww/.bbw./bbbww/.bbw. b passed", 1), "pass");
}

}  // namespace
}  // namespace orbital
