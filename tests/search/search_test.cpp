#include <numeric>

#include "core/position_line.hpp"
#include "search/mcts/evaluators.hpp"
#include "search/mcts/ranking.hpp"
#include "search/players/analysis.hpp"
#include "tests/support/evaluators.hpp"
#include "tests/support/helpers.hpp"
#include "tests/support/reference_data.hpp"

namespace orbital {

std::ostream& operator<<(std::ostream& out, Selection selection) {
  return out << std::array{"Gumbel", "Puct", "Uct"}[static_cast<int>(selection)];
}

namespace {

using testing::AnyOf;
using testing::ElementsAre;

Analysis analysed(SearchSetup setup, const State& state) {
  setup.settings.exhaustive = true;
  Searcher searcher(setup);
  return analyse(searcher, state, setup.limits);
}

SearchSetup rollouts(std::int64_t simulations) {
  return {
      make_rollout_evaluator, {.selection = Selection::Uct, .exploration = 1.4F}, {simulations}};
}

class EverySelection : public testing::TestWithParam<Selection> {};
INSTANTIATE_TEST_SUITE_P(Search, EverySelection,
                         testing::Values(Selection::Gumbel, Selection::Puct, Selection::Uct));

TEST_P(EverySelection, AProofKeepsItsSignAcrossTwoStepsByOnePlayer) {
  const State state = state_of("neutron", "..bbb/bb.../..n.w/ww.../..w.w w neutron");
  const Analysis analysis = analysed(fake_setup(GetParam(), 500), state);
  EXPECT_EQ(analysis.proven, 1);
  EXPECT_EQ(analysis.steps[0].steps_to_end, 2);
  EXPECT_THAT(line_names(state, analysis.steps[0].line), ElementsAre("c3-a3", "e3-b3"));
}

TEST_P(EverySelection, AValueKeepsItsSignAtEveryDepth) {
  // White is doing well everywhere, so the mover's value may depend only on who he is.
  const auto good_for_white = [](const State&) { return WhiteWdl{0.7F, 0.2F, 0.1F}; };
  for (const auto& [steps, value] : std::map<std::string, float>{
           {"", 0.6F}, {"a1-b1", 0.6F}, {"a1-b1 cw", -0.6F}, {"a1-b1 cw a7-b7", -0.6F}}) {
    for (const StepAnalysis& step :
         analysed(fake_setup(GetParam(), 300, good_for_white), state_of("gadis", "", steps))
             .steps) {
      EXPECT_NEAR(step.wdl.value(), value, 1e-4) << steps;
    }
  }
}

TEST_P(EverySelection, SeeksWhatIsGoodForTheMoverTwoStepsOn) {
  for (const auto& [steps, wanted] :
       std::map<std::string, std::string>{{"", "a3-b3"}, {"a1-b1 cw", "a9-b9"}}) {
    const State start = state_of("gadis", "", steps);
    const State goal = state_of("gadis", "", join({steps, wanted, "ccw"}, " "));
    const auto value = [&](const State& state) {
      return for_white(MoverWdl::certain(state.continues(goal) ? 1 : 0), start.to_move());
    };
    EXPECT_EQ(start.step_name(Searcher(fake_setup(GetParam(), 400, value)).choose(start)), wanted);
  }
}

TEST_P(EverySelection, TakesAProvenDrawOverWorseStepsAndSpendsNothingOnIt) {
  State state = state_of("atoms:repetition=draw");
  // Random play, until exactly one of several steps draws.
  const auto draws = [&](Action action) {
    const auto result = state.result_after(action);
    return result && !result->winner;
  };
  Random random(1);
  for (int steps = 0;
       std::ranges::count_if(state.legal_actions(), draws) != 1 || state.legal_actions().size() < 4;
       ++steps) {
    ASSERT_LT(steps, 1'000'000);
    state.play(random.pick(state.legal_actions()));
    if (state.finished()) state.rewind(0);
  }
  const auto bad_for_mover = [mover = state.to_move()](const State&) {
    return for_white(MoverWdl{0.1F, 0.1F, 0.8F}, mover);
  };
  SearchSetup setup = fake_setup(GetParam(), 2, bad_for_mover);
  setup.settings.considered = 2;
  setup.settings.value_scale = 0.001F;
  setup.settings.noise = true;
  Searcher searcher(setup);
  for (int seed = 0; seed < 20; ++seed) {
    searcher.new_game(seed);
    const Action chosen = searcher.choose(state);
    EXPECT_TRUE(draws(chosen)) << seed;
    EXPECT_EQ(std::ranges::find(searcher.search().root().edges(), chosen, &Edge::action)->visits,
              0);
  }
}

TEST_P(EverySelection, FinishesAWonGameWithOrWithoutProofs) {
  const State state = state_of("connect4", "", "4 4 3 3 2 2");
  for (const bool proofs : {true, false}) {
    SearchSetup setup = fake_setup(GetParam(), 50);
    setup.settings.proofs = proofs;
    EXPECT_THAT(state.step_name(Searcher(setup).choose(state)), AnyOf("1", "5"));
  }
}

TEST_P(EverySelection, SpendsItsBudgetAndGivesAPolicy) {
  for (const int batch : {1, 16}) {
    Searcher searcher(fake_setup(GetParam(), 333, noisy_value, batch));
    searcher.choose(state_of("atoms"));
    EXPECT_EQ(searcher.search().root().visits, 333);
    EXPECT_TRUE(is_at_rest(searcher.search().tree()));
    const std::vector<float> policy =
        search_policy(searcher.search().root(), searcher.search().settings());
    EXPECT_NEAR(std::accumulate(policy.begin(), policy.end(), 0.0), 1, 1e-5);
  }
}

TEST(Search, SequentialHalvingSharesTheBudgetInRounds) {
  SearchSetup setup = fake_setup(Selection::Gumbel, 48);
  setup.settings.considered = 8;
  Searcher searcher(setup);
  searcher.choose(state_of("atoms"));
  std::vector<int> visits;
  for (const Edge& edge : searcher.search().root().edges()) {
    if (edge.visits > 0) visits.push_back(static_cast<int>(edge.visits));
  }
  EXPECT_THAT(visits, testing::UnorderedElementsAre(2, 2, 2, 2, 6, 6, 14, 14));
}

class TwoSteps : public testing::Test {
 protected:
  /// White's steps, each as its value and its visits.
  const Node& node_with(std::pair<float, int> first, std::pair<float, int> second) {
    ActionList actions;
    for (const Action action : {0, 1}) actions.add(action);
    tree.set_root(tree.add(Side::White, actions), actions);
    Node& node = tree.node(tree.root());
    for (Edge& edge : node.edges()) {
      const auto [value, visits] = edge.action == 0 ? first : second;
      edge.estimate.wdl =
          (1 + value) / 2 * WhiteWdl::certain(1) + (1 - value) / 2 * WhiteWdl::certain(-1);
      edge.visits = visits;
    }
    return node;
  }

  Tree tree{0};
};

TEST_F(TwoSteps, AValueLeansTowardsTheBetterOne) {
  const Node& node = node_with({0.4F, 10}, {-0.4F, 10});
  EXPECT_NEAR(for_mover(node.estimate(0).wdl, Side::White).value(), 0, 1e-6);
  // The worse step counts 1 / (1 + 5 * 0.8 / 4)^4 as much.
  EXPECT_NEAR(for_mover(node.estimate(5).wdl, Side::White).value(), 0.4 * 15 / 17, 1e-6);
}

TEST_F(TwoSteps, AMuchBetterValueOutweighsVisitsUnlessRolloutsGaveIt) {
  EXPECT_EQ(most_promising_edge(node_with({0, 60}, {0.3F, 30}), {}), 1);
  EXPECT_EQ(most_promising_edge(node_with({0, 60}, {0.3F, 1}), {}), 0);
  EXPECT_EQ(most_promising_edge(node_with({0, 60}, {0.3F, 30}), {.selection = Selection::Uct}), 0);
}

TEST(Search, AForcedStepCostsNothing) {
  Searcher searcher(fake_setup(
      Selection::Puct, 100, [](const State&) -> WhiteWdl { throw std::logic_error("evaluated"); }));
  const State state = state_of("connect4:width=4,height=4", ".bwb/.wbw/.wbw/.bwb w drop");
  EXPECT_EQ(state.step_name(searcher.choose(state)), "1");
  EXPECT_EQ(searcher.simulations(), 0);
}

TEST(Search, KeepsTheSubtreeOfThePlayedSteps) {
  Searcher searcher(fake_setup(Selection::Puct, 2000));
  State state = state_of("gadis");
  for (int step = 0; step < 6; ++step) {
    const Action action = searcher.choose(state);
    Search& search = searcher.search();
    const Edge edge = search.root().edges()[search.best_edge()];
    const std::vector<Action> line = main_line(search.tree(), edge, search.settings());
    state.play(action);
    search.begin(state, 0, 0);
    EXPECT_GE(search.root().visits + 1, edge.visits);
    EXPECT_TRUE(is_at_rest(search.tree()));
    EXPECT_EQ(
        main_line(search.tree(), search.root().edges()[search.best_edge()], search.settings()),
        std::vector(line.begin() + 1, line.end()));
  }
}

TEST(Search, WinsByTheShortestWayAndLosesByTheLongest) {
  const State winning = state_of("connect4", "", "4 4 3 3");
  const Analysis win = analysed(rollouts(20'000), winning);
  EXPECT_THAT(winning.step_name(win.steps[0].action), AnyOf("2", "5"));
  EXPECT_EQ(win.steps[0].steps_to_end, 3);

  // Blocking column 1 only puts off the fork in the bottom row.
  const State lost = state_of("connect4", "......./......./......./w....../w..bb../wb.ww.. b drop");
  const Analysis loss = analysed(rollouts(20'000), lost);
  EXPECT_EQ(loss.proven, -1);
  EXPECT_EQ(lost.step_name(loss.steps[0].action), "1");
  EXPECT_GT(loss.steps[0].steps_to_end, loss.steps[1].steps_to_end);
}

TEST_P(EverySelection, ProvesADrawWithoutDwellingOnDrawnSteps) {
  EXPECT_EQ(analysed(fake_setup(GetParam(), 20'000),
                     state_of("connect4:width=4,height=4", "", "1 2 3 4 1 2 3 4"))
                .proven,
            0);
}

TEST(Search, WithoutProofsProvesNothingDeep) {
  SearchSetup setup = rollouts(2000);
  setup.settings.proofs = false;
  EXPECT_EQ(analysed(setup, state_of("connect4", "", "4 4 3 3")).proven, std::nullopt);
}

TEST(Cache, SavesEvaluationsAndChangesNothing) {
  int evaluations = 0;
  SearchSetup setup = fake_setup(Selection::Uct, 3000, [&](const State& state) {
    ++evaluations;
    return noisy_value(state);
  });
  const Analysis plain = analysed(setup, state_of("connect4"));
  const int without_cache = std::exchange(evaluations, 0);
  setup.evaluators = with_cache(setup.evaluators, kMegabyte);
  const Analysis cached = analysed(setup, state_of("connect4"));
  EXPECT_LT(evaluations, 0.9 * without_cache);
  for (std::size_t i = 0; i < plain.steps.size(); ++i) {
    EXPECT_EQ(cached.steps[i].wdl, plain.steps[i].wdl);
    EXPECT_EQ(cached.steps[i].line, plain.steps[i].line);
  }
}

TEST(Review, MarksTheStepThatLost) {
  const std::vector<StepReview> reviews =
      review([](const State& state) { return analysed(rollouts(4000), state); },
             state_of("connect4", "", "4 4 3 3 2 1 5"));
  EXPECT_EQ(std::ranges::max_element(reviews, {}, &StepReview::loss) - reviews.begin(), 3);
  EXPECT_EQ(reviews[6].loss(), 0);
}

TEST_F(ReferenceData, RolloutsProveEveryTactic) {
  for (const Json& line : lines_of("tactics.jsonl")) {
    const State state = read_state(line, nullptr);
    const Analysis analysis = analysed(rollouts(20'000), state);
    EXPECT_EQ(analysis.proven, line["proven"] == "win" ? 1 : -1) << line;
    EXPECT_EQ(line["outcomes"][state.step_name(analysis.steps[0].action)].get<int>(),
              analysis.proven)
        << line;
  }
}

}  // namespace
}  // namespace orbital
