#include "search/solver/special_solvers.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "core/support/text.hpp"
#include "search/solver/connect4/connect4_solver.hpp"
#include "search/solver/neutron/table_solver.hpp"

namespace orbital {
namespace {

constexpr std::array kSpecialSolvers{
    SpecialSolver{"connect4", fits_connect4_solver, make_connect4_solver},
    SpecialSolver{"neutron", fits_table_solver, make_table_solver, TableVariant{false, 3, 0.9, 28}},
    SpecialSolver{"bobail", fits_table_solver, make_table_solver, TableVariant{true, 12, 2.0, 58}},
};

}  // namespace

const SpecialSolver* special_solver_of(const Game& game) {
  const std::string key = game.offers().solver;
  if (key.empty()) return nullptr;
  const auto* const found = std::ranges::find(kSpecialSolvers, key, &SpecialSolver::key);
  const bool exists = found != kSpecialSolvers.end();
  if (exists && found->fits(game)) return found;
  throw InputError(
      fmt::format("{} asks for the solver {}, which {}\nleave `solver` out of its offers() to get "
                  "the general one",
                  game.name(), quote(key),
                  exists ? "does not know its board or its history rules" : "does not exist"));
}

}  // namespace orbital
