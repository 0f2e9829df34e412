#include <set>
#include <tuple>

#include <fmt/format.h>

#include "search/players/analysis.hpp"
#include "tests/search/solver/maze.hpp"
#include "tests/search/solver/small_neutron.hpp"
#include "tests/search/solver/solver_helpers.hpp"
#include "tests/support/evaluators.hpp"

namespace orbital {
namespace {

constexpr SolverLimits kTestLimits{.memory_bytes = 8 * kMegabyte, .positions = 2'000'000};

/// Minimax through `State`. The result means nothing if `budget` ends below 0.
int minimax_after(State& state, Action action, int& budget) {
  const Side mover = state.to_move();
  state.play(action);
  int value = state.finished() ? state.result()->value_for(state.to_move()) : -1;
  for (const Action reply : state.legal_actions()) {
    if (value < 1 && --budget >= 0) value = std::max(value, minimax_after(state, reply, budget));
  }
  if (state.to_move() != mover) value = -value;
  state.undo();
  return value;
}

std::string story_of(const State& state) {
  State start = state;
  start.rewind(0);
  return fmt::format("{} from {} after {}", state.game().name(), start.text(),
                     join(line_names(start, played_actions(state)), " "));
}

/// Compares a solver and a search with minimax, and counts what they settle.
class Comparison {
 public:
  /// The solver and the search go on from their earlier questions, as they do in a game.
  void check(State state, Solver& solver) {
    int budget = 20'000;
    Outcomes truth;
    int value = -1;
    for (const Action action : state.legal_actions()) {
      const int outcome = minimax_after(state, action, budget);
      truth[state.step_name(action)] = outcome;
      value = std::max(value, outcome);
    }
    if (budget < 0) return;
    SCOPED_TRACE(story_of(state));
    ++cases;
    repeating += state.repeated_positions().empty() ? 0 : 1;

    // This question comes first, so that it cannot lean on the answers about every step.
    EXPECT_EQ(truth.at(state.step_name(solver.best_step(state, random_))), value);
    EXPECT_EQ(solver.value(state), value);
    EXPECT_EQ(outcomes_by_name(solver, state), truth);
    const Analysis analysis = analyse(searcher_, state, {100});
    EXPECT_EQ(analysis.proven.value_or(value), value);
    proven += analysis.proven ? 1 : 0;
    for (const StepAnalysis& step : analysis.steps) {
      const int outcome = truth.at(state.step_name(step.action));
      EXPECT_EQ(step.proven.value_or(outcome), outcome);
    }
  }

  void check_to_the_end(State state, Solver& solver) {
    searcher_.new_game(1);
    for (; !state.finished(); state.play(random_.pick(state.legal_actions()))) check(state, solver);
  }

  int cases = 0;
  int repeating = 0;
  int proven = 0;

 private:
  static SearchSetup exhaustive_setup() {
    SearchSetup setup = fake_setup(Selection::Puct, 100);
    setup.settings.exhaustive = true;
    return setup;
  }

  Searcher searcher_{exhaustive_setup()};
  Random random_{1};
};

/// Plays steps that do not end the game. It prefers those that lead to an earlier position, and
/// then those between two cells that an earlier step joined, in either direction.
void play_in_circles(State& state, int steps, Random& random) {
  std::set<std::uint64_t> positions{state.hash()};
  std::set<std::multiset<char>> names;
  const auto name_of_step = [&](Action action) {
    const std::string name = state.step_name(action);
    return std::multiset<char>(name.begin(), name.end());
  };
  const auto merit = [&](Action action) {
    const bool is_familiar = names.contains(name_of_step(action));
    state.play(action);
    const std::tuple found(!state.finished(), positions.contains(state.hash()), is_familiar);
    state.undo();
    return found;
  };
  for (; steps > 0; --steps) {
    const ActionList legal = state.legal_actions();
    std::vector<Action> choices(legal.begin(), legal.end());
    random.shuffle(choices);
    const Action action = random.chance(0.05) ? choices[0] : std::ranges::max(choices, {}, merit);
    if (state.result_after(action)) return;
    names.insert(name_of_step(action));
    state.play(action);
    positions.insert(state.hash());
  }
}

/// The same steps from the same position, in a variant of the game.
State replayed(const Game& variant, State state) {
  const std::vector<Action> actions = played_actions(state);
  state.rewind(0);
  State copy(variant, state.text());
  for (const Action action : actions) copy.play(action);
  return copy;
}

TEST(RealRules, HoldUnderEveryCombinationOfHistoryRules) {
  for (const GameType& type : game_types<Maze<false>, Maze<true>>()) {
    for (const int repetition : {0, 1, 2}) {
      Comparison comparison;
      for (int seed = 0; seed < 120; ++seed) {
        // A game needs some rule that ends it.
        const int turns = repetition > 0 && seed % 3 == 0 ? 0 : 1 + seed % 14;
        const auto game = type.create(
            type.info, GameOptions(type.info, fmt::format("seed={},repetition={},turns={}", seed,
                                                          repetition, turns)));
        // Without memory for a graph, the search through histories has to do all the work.
        const auto solver = make_solver(*game, {.positions = 1'000'000});
        const auto roomy = make_solver(*game, {.memory_bytes = kMegabyte, .positions = 1'000'000});
        comparison.check_to_the_end(State(*game), *solver);
        for (int games = 0; games < 2; ++games) comparison.check_to_the_end(State(*game), *roomy);
      }
      EXPECT_GT(comparison.cases, 900);
      EXPECT_GT(comparison.proven, comparison.cases / 2);
      EXPECT_GE(comparison.repeating, repetition > 0 ? 100 : 0);
    }
  }
}

class RealRulesOf : public testing::TestWithParam<const char*> {};
INSTANTIATE_TEST_SUITE_P(Solver, RealRulesOf,
                         testing::Values("neutron", "bobail", "atoms", "atoms:repetition=draw",
                                         "atoms:sacrifice=true", "gadis", "gadis:rim=W..B..",
                                         "connect4", "othello:size=6", "go:size=5"));

TEST_P(RealRulesOf, HoldNearTheEndAndWithFewTurnsLeft) {
  const Game& game = find_game(GetParam());
  const bool has_limit = game.history_rules().max_turns > 0;
  Comparison comparison;
  Random random(1);
  for (int games = 0; games < 40; ++games) {
    State played(game);
    while (!played.finished()) played.play(random.pick(played.legal_actions()));
    played.rewind(std::max(0, played.steps() - 2 - random.below(6)));
    State state(game, played.text());
    if (has_limit) {
      play_in_circles(state, random.below(24), random);
      const int limit = state.turns() + 1 + random.below(5);
      state = replayed(with_option(game, "max_turns", std::to_string(limit)), state);
    }
    const auto solver = uses_table(game) ? make_general_solver(state.game(), kTestLimits)
                                         : make_solver(state.game(), kTestLimits);
    comparison.check_to_the_end(state, *solver);
  }
  EXPECT_GT(comparison.cases, 60);
  EXPECT_GT(comparison.proven, comparison.cases / 4);
  EXPECT_GE(comparison.repeating, game.history_rules().repetition == Repetition::Ignored ? 0 : 5);
}

TEST(RealRules, HoldWithATable) {
  const TempCache cache;
  for (const char* name : {"neutron", "bobail"}) {
    const auto game = small_game(name);
    build_table(*game, 1);
    Comparison comparison;
    Random random(1);
    for (int games = 0; games < 120; ++games) {
      State state = scattered_state(*game, random);
      play_in_circles(state, random.below(24), random);
      const auto variant =
          small_game(name, fmt::format("max_turns={}", state.turns() + 1 + games % 7));
      comparison.check_to_the_end(replayed(*variant, state), *make_solver(*variant, kTestLimits));
    }
    EXPECT_GT(comparison.cases, 200);
    EXPECT_GT(comparison.repeating, 20);
  }
}

// Minimax cannot look so far ahead, but the two solvers share no method.
TEST(RealRules, TheTableAndTheGraphAgreeOnLongGames) {
  const TempCache cache;
  const auto game = small_game("bobail", "columns=2,rows=5");
  build_table(*game, 1);
  const auto table = make_solver(*game, kTestLimits);
  Random random(2);
  int changed_by_repetition = 0;
  int changed_by_limit = 0;
  for (int games = 0; games < 160; ++games) {
    State state = scattered_state(*game, random);
    play_in_circles(state, random.below(40), random);
    const auto variant = small_game(
        "bobail", fmt::format("columns=2,rows=5,max_turns={}", state.turns() + 2 + games % 16));
    const State hurried = replayed(*variant, state);
    const Outcomes with_history = outcomes_by_name(*table, state);
    const Outcomes with_limit = outcomes_by_name(*make_solver(*variant, kTestLimits), hurried);
    SCOPED_TRACE(story_of(hurried));
    ASSERT_EQ(outcomes_by_name(*make_general_solver(*game, kTestLimits), state), with_history);
    ASSERT_EQ(outcomes_by_name(*make_general_solver(*variant, kTestLimits), hurried), with_limit);
    changed_by_repetition +=
        with_history != outcomes_by_name(*table, State(*game, state.text())) ? 1 : 0;
    changed_by_limit += with_limit != with_history ? 1 : 0;
  }
  EXPECT_GT(changed_by_repetition, 10);
  EXPECT_GT(changed_by_limit, 10);
}

TEST(RealRules, AForbiddenRepetitionWinsInAtoms) {
  const State state = state_of(
      "atoms", "......../......../......../......../.wbw..../...b..../......../........ w move");
  const auto solver = make_solver(state.game(), {.memory_bytes = kMegabyte, .positions = 100'000});
  EXPECT_EQ(solver->value(state), 1);
  EXPECT_THAT(outcomes_by_name(*solver, state), testing::Contains(testing::Pair("b4-b3", 1)));
}

TEST(RealRules, TheLeaderWinsAtTheTurnLimitInGadis) {
  const State state =
      state_of("gadis:max_turns=2", "B....ww...w./.......b..../w.........../............ w move");
  const Outcomes outcomes = outcomes_by_name(*make_solver(state.game(), kTestLimits), state);
  EXPECT_EQ(outcomes.at("a6-a7"), 1);
  EXPECT_EQ(outcomes.at("c1-c12"), 0);
}

}  // namespace
}  // namespace orbital
