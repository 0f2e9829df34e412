#include "training/solve.hpp"

#include "core/checks/conformance.hpp"
#include "core/notation.hpp"
#include "core/records/json_record.hpp"
#include "core/support/stopwatch.hpp"
#include "search/solver/solver.hpp"
#include "training/batch.hpp"

namespace orbital {
namespace {

Solution solved(Solver& solver, const State& state, const SolveRequest& request) {
  if (state.finished()) return {state, solver.value(state)};
  if (!request.seconds) warn_if_slow(solver, state);
  const std::vector<StepOutcome> steps = solver.outcomes(state);
  if (std::ssize(steps) < state.legal_actions().size())
    warn("some steps were not settled; more --seconds or --memory may do it");
  return {state, value_of(state, steps), steps};
}

}  // namespace

Json Solution::json() const {
  Json outcomes = Json::object();
  for (const std::string& step : legal_step_names(state)) outcomes[step] = nullptr;
  std::map<std::string, int> depths;
  for (const StepOutcome& step : steps) {
    outcomes[state.step_name(step.action)] = outcome_json(step.outcome);
    if (step.distance) depths[state.step_name(step.action)] = *step.distance;
  }
  Json json{{"game", state.game().name()},
            {"position", state.text()},
            {"value", value ? outcome_json(*value) : Json()},
            {"outcomes", outcomes}};
  if (state.game().has_chance()) json["score"] = value ? Json((1 + *value) / 2) : Json();
  if (!depths.empty()) json["depths"] = depths;
  return json;
}

Solution solve(const SolveRequest& request) {
  const State state = request.position.state();
  expect_playable(state.game());
  const SolverLimits limits{.memory_bytes = request.compute.resources(1).memory_bytes,
                            .seconds = request.seconds,
                            .threads = request.compute.threads};
  return solved(*make_solver(state.game(), limits), state, request);
}

BatchResult solve_batch(const SolveRequest& request, const BatchRequest& batch) {
  using Solvers = PerGame<std::unique_ptr<Solver>>;
  const int threads = request.compute.threads;
  const SolverLimits limits{
      request.compute.resources(1, Solvers::kGamesKept * threads).memory_bytes, request.seconds};
  Solvers solvers(threads, [limits](const Game& game) {
    expect_playable(game);
    return [&game, limits] { return make_solver(game, limits); };
  });
  return answer_batch(batch, request.position, nullptr, threads,
                      [&](const State& state, int worker) {
                        return solved(**solvers.get(state.game(), worker), state, request).json();
                      });
}

Json TableResult::json() const {
  return {{"game", game->name()},     {"file", table.path.string()}, {"bytes", table.bytes},
          {"positions", positions()}, {"wins", table.wins},          {"draws", table.draws},
          {"losses", table.losses},   {"sweeps", table.sweeps},      {"seconds", seconds}};
}

TableResult make_table(const SolveRequest& request) {
  if (request.seconds) throw InputError("--table takes no --seconds: a table is built whole");
  const State start = request.position.state();
  const Stopwatch clock;
  const TableSummary table =
      build_table(start.game(), request.compute.threads, request.on_progress);
  return {&start.game(), table, clock.seconds()};
}

}  // namespace orbital
