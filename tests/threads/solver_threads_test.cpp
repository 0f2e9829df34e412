#include "search/solver/solver.hpp"
#include "search/solver/table.hpp"
#include "tests/search/solver/small_neutron.hpp"
#include "tests/search/solver/solver_helpers.hpp"

namespace orbital {
namespace {

TEST(SolverThreads, ChangeNoOutcome) {
  // The first is large enough for the threads to share one proof, and the second grows a graph.
  for (const char* name : {"connect4:width=5,height=5", "neutron:size=7,max_turns=3"}) {
    const State state(find_game(name));
    const auto outcomes_with = [&](int threads) {
      const SolverLimits limits{
          .memory_bytes = 256 * kMegabyte, .positions = INT32_MAX, .threads = threads};
      return outcomes_by_name(*make_general_solver(state.game(), limits), state);
    };
    const auto alone = outcomes_with(1);
    EXPECT_EQ(std::ssize(alone), state.legal_actions().size());
    EXPECT_EQ(outcomes_with(3), alone);
  }
}

TEST(SolverThreads, ChangeNoByteOfATable) {
  const TempCache cache;
  const auto game = small_game("neutron", "columns=4,rows=4");
  const std::string alone = bytes_of(build_table(*game, 1).path);
  EXPECT_TRUE(bytes_of(build_table(*game, 3).path) == alone);
}

}  // namespace

}  // namespace orbital
