#include <fmt/format.h>

#include "core/notation.hpp"
#include "core/support/input_error.hpp"
#include "core/support/output_file.hpp"
#include "search/solver/solver.hpp"
#include "search/solver/table.hpp"
#include "tools/cli/batch.hpp"
#include "tools/cli/per_game.hpp"
#include "tools/terminal/analysis_view.hpp"
#include "tools/terminal/output.hpp"
#include "tools/terminal/progress.hpp"
#include "training/match/best_model.hpp"
#include "training/players/player_name.hpp"
#include "training/study/suite_writer.hpp"

namespace orbital {
namespace {

/// This player's games give a suite's positions, unless `--from` names another.
constexpr const char* kUsualSource = "alphabeta:depth=2";

Json solution_json(Solver& solver, const State& state) {
  const std::vector<StepOutcome> settled = solver.outcomes(state);
  Json outcomes = Json::object();
  for (const std::string& step : legal_step_names(state)) outcomes[step] = nullptr;
  std::map<std::string, int> depths;
  for (const StepOutcome& step : settled) {
    outcomes[state.step_name(step.action)] = step.outcome;
    if (step.distance) depths[state.step_name(step.action)] = *step.distance;
  }
  const std::optional<int> value =
      state.finished() ? solver.value(state) : value_of(state, settled);
  if (std::ssize(settled) < std::ssize(outcomes))
    warn("some steps were not settled; more --seconds or --memory may do it");
  Json json{{"game", state.game().name()},
            {"position", state.text()},
            {"value", value ? Json(*value) : Json()},
            {"outcomes", outcomes}};
  if (!depths.empty()) json["depths"] = depths;
  return json;
}

std::string solution_view(const State& state, const Json& solution) {
  if (state.finished()) return position_view(state);
  const Json depths = solution.value("depths", Json::object());
  TextTable table({"step", "outcome", depths.empty() ? "" : "depth"}, "<<>");
  for (const Json& wanted : {Json(1), Json(0), Json(), Json(-1)}) {
    for (const auto& [step, outcome] : solution["outcomes"].items()) {
      if (outcome != wanted) continue;
      table.add({step, outcome.is_null() ? "not settled" : outcome_name(outcome),
                 depths.contains(step) ? json_line(depths[step]) : ""});
    }
  }
  const std::string verdict =
      solution["value"].is_null()
          ? "the value is not settled"
          : fmt::format("with perfect play, a {} for {}", bold(outcome_name(solution["value"])),
                        name_of(state.to_move()));
  return fmt::format("{}\n{}\n\n{}", position_view(state), verdict, table.str());
}

class Solve final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.describe("Give exact values, or make a suite of solved positions",
                       "solve --game connect4 --moves \"4 4 4 4 3 5 2 1 3 3\"");
    arguments.flag("--table", builds_table_, "Build the table that Neutron or Bobail needs");
    arguments.integer("--suite", suite_size_, 1, 10'000'000,
                      "Write this many test positions as JSON Lines");
    arguments.text("--from", "PLAYER", source_,
                   "Take them from this player's games, as early as they can be solved");
    arguments.integer(
        "--effort", effort_, 1, 1'000'000'000'000,
        fmt::format("Positions to search for one of those (default {})", SuitePlan().effort));
    arguments.option("--seconds", "S",
                     fmt::format("Time for each position (default {}; no limit in Connect Four)",
                                 kUsualSolverSeconds),
                     [this](const std::string& value) {
                       seconds_ = read_number("--seconds", value, 0.001, 1e7);
                     });
    arguments.text("--out", "FILE", file_, "Write the suite here, not to standard output");
    position_.declare(arguments);
    batch_.declare(arguments);
    compute_.declare(arguments);
    declare_json(arguments, json_);
  }

  ExitStatus run() override {
    const std::array jobs{builds_table_, suite_size_.has_value(), batch_.file.has_value(),
                          position_.is_given()};
    if (std::ranges::count(jobs, true) > 1)
      throw InputError("give only one of --table, --suite, --batch and a position");
    if ((file_ || source_ || effort_) && !suite_size_)
      throw InputError("--out, --from and --effort go with --suite");
    if (seconds_ && builds_table_)
      throw InputError("--table takes no --seconds: a table is built whole");
    if (batch_.file) return solve_batch();
    const PlayerSpec source = parse_player(source_.value_or(kUsualSource));
    const State state = position_.state(source.own_game());
    if (builds_table_) {
      make_table(state.game());
    } else if (suite_size_) {
      make_suite(state.game(), source);
    } else {
      const SolverLimits limits{.memory_bytes = compute_.resources(1).memory_bytes,
                                .seconds = seconds_,
                                .threads = compute_.threads};
      const Json solution = solve(*make_solver(state.game(), limits), state);
      print(json_ ? json_line(solution) + '\n' : solution_view(state, solution));
    }
    return Done;
  }

 private:
  Json solve(Solver& solver, const State& state) const {
    if (!seconds_) warn_if_slow(solver, state);
    return solution_json(solver, state);
  }

  ExitStatus solve_batch() const {
    using Solvers = PerGame<std::unique_ptr<Solver>>;
    const SolverLimits limits{
        compute_.resources(1, Solvers::kGamesKept * compute_.threads).memory_bytes, seconds_};
    Solvers solvers(compute_.threads, [limits](const Game& game) {
      return [&game, limits] { return make_solver(game, limits); };
    });
    return batch_.run(position_, nullptr, compute_.threads, [&](const State& state, int worker) {
      return solve(**solvers.get(state.game(), worker), state);
    });
  }

  void make_table(const Game& game) const {
    ProgressBar bar;
    const Stopwatch clock;
    const TableSummary table =
        build_table(game, compute_.threads,
                    [&](double done, const std::string& stage) { bar.update(done, stage); });
    const std::uint64_t positions = table.wins + table.draws + table.losses;
    if (json_) {
      print_line(json_line({{"game", game.name()},
                            {"file", table.path.string()},
                            {"bytes", table.bytes},
                            {"positions", positions},
                            {"wins", table.wins},
                            {"draws", table.draws},
                            {"losses", table.losses},
                            {"sweeps", table.sweeps},
                            {"seconds", clock.seconds()}}));
    } else {
      print_line(fmt::format(
          "solved {} positions of {} in {}: {} wins, {} draws, {} losses\nwrote {} ({} MB)",
          positions, game.name(), clock_time(clock.seconds()), table.wins, table.draws,
          table.losses, printable(table.path.string()), table.bytes / kMegabyte));
    }
  }

  void make_suite(const Game& game, const PlayerSpec& named_source) const {
    // A player's trees need far less memory than a solver.
    const Resources resources = compute_.resources(compute_.threads, 8);
    const PlayerSpec source = ready_to_play(named_source, game, resources);
    const SuitePlan plan{
        .count = *suite_size_,
        .seed = compute_.seed(),
        .threads = compute_.threads,
        .memory_bytes = compute_.resources(1).memory_bytes - resources.memory_bytes,
        .player = player_factory(source, game, resources),
        .effort = effort_.value_or(SuitePlan().effort),
        .seconds = seconds_};
    const auto file = text_output(file_, {source.model_file});
    ProgressBar bar;
    std::string lines;
    generate_suite(game, plan, [&](const Json& line) {
      if (file) {
        lines += json_line(line) + '\n';
      } else {
        print_line(json_line(line));
      }
      bar.count(*suite_size_, "positions");
    });
    if (!file) return;
    // A suite that was cut short would pass for a whole one, so it is written at once.
    file->replace(lines);
    print_line(json_ ? json_line({{"file", *file_}, {"positions", *suite_size_}})
                     : fmt::format("wrote {} positions to {}", *suite_size_, printable(*file_)));
  }

  bool builds_table_ = false;
  std::optional<int> suite_size_;
  std::optional<std::string> file_;
  std::optional<std::string> source_;
  std::optional<std::int64_t> effort_;
  std::optional<double> seconds_;
  PositionOptions position_;
  BatchOption batch_;
  ComputeOptions compute_;
  bool json_ = false;
};

}  // namespace

CommandPointer solve_command() { return std::make_unique<Solve>(); }

}  // namespace orbital
