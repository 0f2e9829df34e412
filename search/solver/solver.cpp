#include "search/solver/solver.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "core/support/text.hpp"
#include "search/solver/kinds.hpp"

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

bool has_special_solver(const Game& game) { return special_solver_of(game) != nullptr; }

std::unique_ptr<Solver> make_solver(const Game& game, const SolverLimits& limits) {
  const SpecialSolver* special = special_solver_of(game);
  return special != nullptr ? special->make(game, limits) : make_general_solver(game, limits);
}

std::unique_ptr<Solver> make_general_solver(const Game& game, SolverLimits limits) {
  if (limits.is_unlimited()) limits.seconds = kDefaultSolverSeconds;
  if (game.has_chance()) {
    if (game.reads_earlier_boards() || game.history_rules().repetition != Repetition::Ignored)
      throw InputError("there is no solver for " + game.name() +
                       ", which has both chance and a rule on repetition");
    return make_expectation_solver(limits);
  }
  if (game.reads_earlier_boards()) return make_history_solver(limits);
  return game.has_history_rules() ? make_graph_solver(limits) : make_forward_solver(limits);
}

}  // namespace orbital
