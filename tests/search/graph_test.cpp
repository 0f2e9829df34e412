#include <fmt/format.h>
#include <gmock/gmock.h>

#include "search/players/analysis.hpp"
#include "search/solver/solver.hpp"
#include "tests/search/solver/maze.hpp"
#include "tests/support/evaluators.hpp"
#include "tests/support/helpers.hpp"

namespace orbital {
namespace {

SearchSetup analyst_setup(std::int64_t simulations, FakeEvaluator::Value value = noisy_value) {
  SearchSetup setup = fake_setup(Selection::Puct, simulations, std::move(value));
  setup.settings.exhaustive = true;
  return setup;
}

/// Plays every line out by the real rules. A maze's history is its rooms' counts and its turns.
class MazeTruth {
 public:
  int after(State& state, Action action, std::map<std::uint64_t, int> counts) {
    const Side mover = state.to_move();
    state.play(action);
    if (state.to_move() != mover && state.game().history_rules().repetition != Repetition::Ignored)
      ++counts[state.hash()];
    const int value =
        state.finished() ? state.result()->value_for(state.to_move()) : of(state, counts);
    const int sign = state.to_move() == mover ? 1 : -1;
    state.undo();
    return sign * value;
  }

 private:
  int of(State& state, const std::map<std::uint64_t, int>& counts) {
    const std::tuple key(state.hash(), state.turns_left(), counts);
    if (known_.contains(key)) return known_.at(key);
    int best = -1;
    for (const Action action : state.legal_actions())
      best = std::max(best, after(state, action, counts));
    return known_[key] = best;
  }

  std::map<std::tuple<std::uint64_t, int, std::map<std::uint64_t, int>>, int> known_;
};

TEST(Graph, ItsProofsHoldUnderRepetitionAndTurnLimits) {
  const GameType type = game_type<Maze<false>>();
  Random random(1);
  int proven_after_repeats = 0;
  for (int seed = 0; seed < 600; ++seed) {
    const int repetition = seed % 3;
    const int turns = repetition > 0 && seed % 2 == 0 ? 0 : 24 + seed % 7;
    const std::string options =
        fmt::format("seed={},repetition={},turns={}", seed, repetition, turns);
    const auto game = type.create(type.info, GameOptions(type.info, options));
    Searcher searcher(analyst_setup(60));
    MazeTruth truth;
    State state(*game);
    for (std::map<std::uint64_t, int> counts{{state.hash(), 1}}; !state.finished();) {
      for (const StepAnalysis& step : analyse(searcher, state, {60}).steps) {
        if (!step.proven) continue;
        ASSERT_EQ(step.proven, truth.after(state, step.action, counts)) << options;
        proven_after_repeats +=
            searcher.search().tree().is_graph() && state.repeated_count() > 0 ? 1 : 0;
      }
      const Side mover = state.to_move();
      state.play(random.pick(state.legal_actions()));
      if (state.to_move() != mover && repetition > 0) ++counts[state.hash()];
    }
  }
  EXPECT_GT(proven_after_repeats, 100);
}

TEST(Graph, EvaluatesEachPositionOnce) {
  std::multiset<std::string> seen;
  Searcher searcher(analyst_setup(3000, [&](const State& state) {
    seen.insert(state.text());
    return noisy_value(state);
  }));
  searcher.choose(state_of("connect4"));
  EXPECT_GT(seen.size(), 2000);
  EXPECT_EQ(std::set(seen.begin(), seen.end()).size(), seen.size());
}

/// Whether random walks meet no leader, and no end but the turn limit.
bool is_endless_draw(const Game& maze) {
  Random random(1);
  State state(maze);
  for (int step = 0; step < 5000; ++step) {
    state.play(random.pick(state.legal_actions()));
    if (state.result_if_stopped("").winner || (state.finished() && state.turns_left() > 0))
      return false;
    if (state.finished()) state.rewind(0);
  }
  return true;
}

TEST(Graph, ValuesACycleAsTheRulesDo) {
  const GameType type = game_type<Maze<false>>();
  const auto sure_for_white = [](const State&) { return WhiteWdl::certain(1); };
  int endless_draws = 0;
  for (int seed = 0; seed < 300; ++seed) {
    const auto game =
        type.create(type.info, GameOptions(type.info, fmt::format("seed={},turns=100", seed)));
    if (!is_endless_draw(*game)) continue;
    ++endless_draws;
    Searcher searcher(analyst_setup(2000, sure_for_white));
    const Analysis analysis = analyse(searcher, State(*game), {2000});
    EXPECT_GT(analysis.wdl.draw, 0.9) << seed;
    EXPECT_EQ(analysis.proven, std::nullopt);
  }
  EXPECT_GT(endless_draws, 5);
}

TEST(Lines, EachGetsItsShareAtAnyBudget) {
  for (const char* game : {"atoms", "connect4", "go"}) {
    for (const auto& [lines, simulations] : {std::pair{2, 37}, {3, 1000}, {5, 2500}}) {
      Searcher searcher(analyst_setup(simulations));
      const Analysis analysis = analyse(searcher, state_of(game), {simulations}, {.lines = lines});
      for (int i = 0; i < lines; ++i) {
        EXPECT_GE(2 * lines * analysis.steps[i].visits, simulations) << game << i;
        if (i == 0) continue;
        EXPECT_GE(analysis.steps[i - 1].wdl.value(), analysis.steps[i].wdl.value());
      }
    }
  }
}

TEST(Lines, OnlyTheChosenStepsAreSearchedWithTheirOwnPriors) {
  const State state = state_of("connect4", "", "4 4 3 3 2 2");
  Searcher searcher(analyst_setup(200));
  const Analysis all = analyse(searcher, state, {200});
  const Analysis chosen = analyse(searcher, state, {200}, {.only = {"7", "6"}});
  ASSERT_EQ(chosen.steps.size(), 2);
  EXPECT_EQ(all.proven, 1);
  for (const StepAnalysis& step : chosen.steps)
    EXPECT_EQ(step.prior, std::ranges::find(all.steps, step.action, &StepAnalysis::action)->prior);
  EXPECT_EQ(analyse(searcher, state, {200}).steps.size(), 7);
  EXPECT_REFUSED(analyse(searcher, state, {200}, {.only = {"8"}}), "not legal");
}

TEST(Lines, ARowSaysWhenItHasFewVisits) {
  const auto good_after_4 = [](const State& state) {
    return WhiteWdl::certain(state.steps() > 0 && state.action_at(0) % 7 == 3 ? 1 : -1);
  };
  Searcher searcher(analyst_setup(500, good_after_4));
  const Analysis one = analyse(searcher, state_of("connect4"), {500});
  EXPECT_EQ(std::ranges::count_if(one.steps, &StepAnalysis::has_few_visits), 6);
  searcher.new_game(1);
  const Analysis three = analyse(searcher, state_of("connect4"), {500}, {.lines = 3});
  EXPECT_EQ(std::ranges::count_if(three.steps, &StepAnalysis::has_few_visits), 4);
}

TEST(LongThink, ReportsChangeNothing) {
  Searcher searcher(analyst_setup(800));
  const Analysis plain = analyse(searcher, state_of("neutron"), {800});
  std::vector<std::int64_t> reported;
  searcher.new_game(1);
  const Analysis watched = analyse(
      searcher, state_of("neutron"), {.simulations = 800, .seconds_between_reports = 0},
      {.on_progress = [&](const Analysis& so_far) { reported.push_back(so_far.simulations); }});
  EXPECT_GT(reported.size(), 100);
  EXPECT_TRUE(std::ranges::is_sorted(reported));
  EXPECT_EQ(watched.wdl, plain.wdl);
  EXPECT_EQ(watched.steps[0].line, plain.steps[0].line);
}

TEST(LongThink, AFullTreeMakesRoom) {
  for (const char* game : {"gadis", "go"}) {
    SearchSetup setup = analyst_setup(20'000);
    setup.tree_bytes = 300'000;
    Searcher searcher(setup);
    const Analysis analysis = analyse(searcher, state_of(game), setup.limits);
    EXPECT_EQ(analysis.simulations, 20'000);
    EXPECT_GT(analysis.prunings, 3);
    EXPECT_FALSE(analysis.out_of_memory);
    EXPECT_LE(searcher.search().tree().bytes(), setup.tree_bytes);
    EXPECT_TRUE(is_at_rest(searcher.search().tree()));
  }
}

/// Gives the mover's outcome and margin by plain minimax.
std::pair<int, float> exact_value(State& state) {
  const Side mover = state.to_move();
  if (state.finished())
    return {state.result()->value_for(mover), signed_for(mover, state.margin_share())};
  std::pair best(-2, 0.0F);
  for (const Action action : state.legal_actions()) {
    state.play(action);
    const auto [outcome, margin] = exact_value(state);
    best = std::max(
        best, state.to_move() == mover ? std::pair(outcome, margin) : std::pair(-outcome, -margin));
    state.undo();
  }
  return best;
}

State near_the_end(const std::string& game, int steps, Random& random) {
  State state = state_of(game);
  while (state.steps() < steps) {
    state.play(random.pick(state.legal_actions()));
    if (state.finished()) state.rewind(0);
  }
  return state;
}

TEST(Endgame, TheSolverAgreesWithMinimax) {
  Random random(1);
  for (const auto& [game, steps] : {std::pair{"othello", 52}, {"connect4:width=5,height=4", 11}}) {
    const auto solver = endgame_solvers(find_game(game))(4096);
    for (int i = 0; i < 40; ++i) {
      State state = near_the_end(game, steps, random);
      const auto found = solver->solve(state, 1'000'000, [] { return false; }).solution;
      ASSERT_TRUE(found);
      EXPECT_EQ(std::pair(found->outcome, found->margin), exact_value(state)) << state.text();
      state.play(found->best);
      EXPECT_EQ(std::pair(-found->outcome, -found->margin), exact_value(state));
    }
  }
  EXPECT_FALSE(endgame_solvers(find_game("neutron")));
}

TEST(Endgame, ALongSearchSolvesWhatItsTreeCouldNot) {
  Random random(2);
  const State state = near_the_end("othello", 49, random);
  SearchSetup setup = analyst_setup(20'000);
  Searcher alone(setup);
  EXPECT_EQ(analyse(alone, state, setup.limits).proven, std::nullopt);

  setup.solvers = endgame_solvers(state.game());
  Searcher helped(setup);
  const Analysis analysis = analyse(helped, state, setup.limits);
  for (const StepAnalysis& step : analysis.steps) {
    ASSERT_TRUE(step.proven);
    State end = state;
    for (const Action action : step.line) end.play(action);
    ASSERT_TRUE(end.finished());
    EXPECT_EQ(signed_for(state.to_move(), static_cast<float>(*end.margin())), step.margin);
  }
  helped.new_game(1);
  EXPECT_EQ(analyse(helped, state, {900}).proven, std::nullopt) << "a short search uses no solver";
}

}  // namespace
}  // namespace orbital
