#include "search/solver/solver.hpp"

#include <fmt/format.h>

#include "core/support/input_error.hpp"
#include "search/solver/connect4_solver.hpp"
#include "search/solver/table.hpp"
#include "search/solver/table_solver.hpp"

namespace orbital {

bool has_solver(const Game& game) { return !game.offers().solver.empty(); }

void expect_solver(const Game& game) {
  if (has_solver(game)) return;
  throw InputError(
      fmt::format("{0} has no solver: only connect4, and neutron and bobail at size=5, have one\n"
                  "`orbital analyse --game {0}` searches a position, and reports what it proves",
                  game.name()));
}

std::unique_ptr<Solver> make_solver(const Game& game, std::size_t memory_bytes) {
  expect_solver(game);
  return uses_table(game) ? make_table_solver(game) : make_connect4_solver(game, memory_bytes);
}

}  // namespace orbital
