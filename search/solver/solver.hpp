#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>

#include "core/endgame_solver.hpp"
#include "core/solver.hpp"
#include "core/support/call.hpp"
#include "core/support/stopwatch.hpp"

namespace orbital {

/// The time for a question to a solver that is given no limit. Only Connect Four's then has none.
inline constexpr double kDefaultSolverSeconds = 120;

struct SolverLimits {
  /// The room for a transposition table or a graph. A mapped table does not count against it.
  std::size_t memory_bytes = 0;
  /// These two limit each question. A limit on positions reads no clock, so answers can be
  /// repeated.
  std::optional<double> seconds{};
  std::optional<std::int64_t> positions{};
  int threads = 1;

  bool is_unlimited() const { return !seconds && !positions; }
};

/// What is left of the limits, for one question. Threads share it.
class Allowance {
 public:
  explicit Allowance(const SolverLimits& limits) : limits_(limits) {}

  void spend(std::int64_t positions) { spent_ += positions; }
  std::int64_t spent() const { return spent_; }
  bool is_out_of_time() const {
    throw_if_cancelled();
    return clock_.has_passed(limits_.seconds);
  }
  bool is_spent() const {
    return is_out_of_time() || (limits_.positions && spent_ >= *limits_.positions);
  }

 private:
  SolverLimits limits_;
  Stopwatch clock_;
  std::atomic<std::int64_t> spent_ = 0;
};

/// It is true even if the solver's table has yet to be built.
bool has_special_solver(const Game& game);

/// The game's special solver, or else the general one. Throws an InputError if a table is missing
/// or faulty, or if the game names a special solver that does not know it.
std::unique_ptr<Solver> make_solver(const Game& game, const SolverLimits& limits);

/// A solver that knows only the game contract.
std::unique_ptr<Solver> make_general_solver(const Game& game, SolverLimits limits);

/// Solvers for a search to use. The factory is empty if the game has history rules or chance.
EndgameSolverFactory endgame_solvers(const Game& game);

}  // namespace orbital
