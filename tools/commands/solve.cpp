#include <fmt/format.h>

#include "core/notation.hpp"
#include "search/solver/solver.hpp"
#include "tools/cli/common_options.hpp"
#include "tools/terminal/output.hpp"
#include "tools/terminal/views.hpp"
#include "training/make_suite.hpp"

namespace orbital {
namespace {

std::string expectations_view(const Solution& solution) {
  const State& state = solution.state;
  if (!solution.value) return position_view(state) + "\nthe value is not settled\n";
  const auto score = [](double outcome) { return fmt::format("{:.6f}", (1 + outcome) / 2); };
  std::vector<StepOutcome> steps = solution.steps;
  if (!state.is_chance()) std::ranges::stable_sort(steps, std::greater(), &StepOutcome::outcome);
  TextTable table({"step", "score"}, "<>");
  for (const StepOutcome& step : steps)
    table.add({state.step_name(step.action), score(step.outcome)});
  return fmt::format("{}\nwith perfect play, {} expects a score of {}\n\n{}", position_view(state),
                     name_of(state.to_move()), bold(score(*solution.value)), table.str());
}

std::string solution_view(const Solution& solution) {
  const State& state = solution.state;
  if (state.finished()) return position_view(state);
  if (state.game().has_chance()) return expectations_view(solution);
  std::map<std::string, StepOutcome> settled;
  for (const StepOutcome& step : solution.steps) settled[state.step_name(step.action)] = step;
  const bool has_depths = std::ranges::any_of(
      solution.steps, [](const StepOutcome& step) { return step.distance.has_value(); });
  TextTable table({"step", "outcome", has_depths ? "depth" : ""}, "<<>");
  for (const std::string wanted : {"win", "draw", "not settled", "loss"}) {
    for (const std::string& name : legal_step_names(state)) {
      const auto step = settled.find(name);
      if (wanted != (step == settled.end() ? "not settled"
                                           : outcome_name(static_cast<int>(step->second.outcome))))
        continue;
      const std::optional<int> depth = step == settled.end() ? std::nullopt : step->second.distance;
      table.add({name, wanted, depth ? std::to_string(*depth) : ""});
    }
  }
  const std::string verdict =
      solution.value ? fmt::format("with perfect play, a {} for {}",
                                   bold(outcome_name(static_cast<int>(*solution.value))),
                                   name_of(state.to_move()))
                     : "the value is not settled";
  return fmt::format("{}\n{}\n\n{}", position_view(state), verdict, table.str());
}

std::string table_view(const TableResult& result) {
  const TableSummary& table = result.table;
  return fmt::format(
      "solved {} positions of {} in {}: {} wins, {} draws, {} losses\nwrote {} ({} MB)\n",
      result.positions(), result.game->name(), clock_time(result.seconds), table.wins, table.draws,
      table.losses, printable(table.path.string()), table.bytes / kMegabyte);
}

}  // namespace

ExitStatus solve_command(Arguments& arguments) {
  SuiteRequest request;
  std::optional<BatchRequest> batch;
  bool builds_table = false;
  arguments.describe("solve --game connect4 --moves \"4 4 4 4 3 5 2 1 3 3\"");
  arguments.flag("--table", builds_table, "Build the table that Neutron or Bobail needs");
  arguments.integer("--suite", request.count, {1, 10'000'000},
                    "Write this many test positions as JSON Lines");
  arguments.text("--from", "PLAYER", request.source,
                 "Take them from this player's games (default alphabeta:depth=2)");
  arguments.integer(
      "--effort", request.effort, {1, 1'000'000'000'000},
      fmt::format("Positions to search for one of those (default {})", kDefaultEffort));
  arguments.seconds(request.seconds,
                    fmt::format("Time for each position (default {}; no limit in Connect Four)",
                                kDefaultSolverSeconds));
  arguments.text("--out", "FILE", request.out, "Write the suite here, not to standard output");
  declare_position(arguments, request.position);
  declare_batch(arguments, batch);
  declare_long_job(arguments, request);
  const bool json = parse_with_json(arguments);

  const bool makes_suite = request.count > 0;
  if (std::ranges::count(
          std::array{builds_table, makes_suite, batch.has_value(), request.position.is_given()},
          true) > 1)
    throw InputError("give only one of --table, --suite, --batch and a position");
  if ((request.out || request.source || request.effort) && !makes_suite)
    throw InputError("--out, --from and --effort go with --suite");
  if (batch) return batch_status(solve_batch(request, *batch));
  if (builds_table) return print_result(make_table(request), json, table_view);
  if (!makes_suite) return print_result(solve(request), json, solution_view);
  if (!request.out) request.on_line = [](const Json& line) { print_line(json_line(line)); };
  return print_result(make_suite(request), json && request.out, [](const SuiteResult& result) {
    return result.file ? fmt::format("wrote {} positions to {}\n", result.positions,
                                     printable(*result.file))
                       : "";
  });
}

}  // namespace orbital
