#include <fmt/format.h>

#include "core/support/input_error.hpp"
#include "core/support/output_file.hpp"
#include "search/solver/solver.hpp"
#include "search/solver/table.hpp"
#include "tools/cli/batch.hpp"
#include "tools/cli/per_game.hpp"
#include "tools/terminal/analysis_view.hpp"
#include "tools/terminal/output.hpp"
#include "tools/terminal/progress.hpp"
#include "training/study/suite_writer.hpp"

namespace orbital {
namespace {

Json solution_json(Solver& solver, const State& state) {
  warn_if_slow(solver, state);
  std::map<std::string, int> outcomes;
  std::map<std::string, int> depths;
  int value = state.finished() ? solver.value(state) : -1;
  for (const StepOutcome& step : solver.outcomes(state)) {
    outcomes[state.step_name(step.action)] = step.outcome;
    if (step.distance) depths[state.step_name(step.action)] = *step.distance;
    value = std::max(value, step.outcome);
  }
  Json json{{"game", state.game().name()},
            {"position", state.text()},
            {"value", value},
            {"outcomes", outcomes}};
  if (!depths.empty()) json["depths"] = depths;
  return json;
}

std::string solution_view(const State& state, const Json& solution) {
  if (state.finished()) return position_view(state);
  const Json depths = solution.value("depths", Json::object());
  TextTable table({"step", "outcome", depths.empty() ? "" : "depth"}, "<<>");
  for (const int wanted : {1, 0, -1}) {
    for (const auto& [step, outcome] : solution["outcomes"].items()) {
      if (outcome == wanted)
        table.add(
            {step, outcome_name(wanted), depths.contains(step) ? json_line(depths[step]) : ""});
    }
  }
  return fmt::format("{}\nwith perfect play, a {} for {}\n\n{}", position_view(state),
                     bold(outcome_name(solution["value"])), name_of(state.to_move()), table.str());
}

class Solve final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.describe("Give exact values, in Neutron, Bobail and Connect Four",
                       "solve --game connect4 --moves \"4 4 4 4 3 5 2 1 3 3\"");
    arguments.flag("--table", builds_table_, "Build the table that Neutron or Bobail needs");
    arguments.integer("--suite", suite_size_, 1, 10'000'000,
                      "Write this many test positions as JSON Lines");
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
    if (file_ && !suite_size_) throw InputError("--out goes with --suite");
    if (position_.game_name) expect_solver(*position_.game_or(nullptr));
    if (batch_.file) return solve_batch();
    const State state = position_.state();
    if (builds_table_) {
      make_table(state.game());
    } else if (suite_size_) {
      make_suite(state.game());
    } else {
      const Json solution =
          solution_json(*make_solver(state.game(), compute_.resources(1).memory_bytes), state);
      print(json_ ? json_line(solution) + '\n' : solution_view(state, solution));
    }
    return Done;
  }

 private:
  ExitStatus solve_batch() const {
    using Solvers = PerGame<std::unique_ptr<Solver>>;
    const std::size_t each =
        compute_.resources(1, Solvers::kGamesKept * compute_.threads).memory_bytes;
    Solvers solvers(compute_.threads, [each](const Game& game) {
      return [&game, each] { return make_solver(game, each); };
    });
    return batch_.run(position_, nullptr, compute_.threads, [&](const State& state, int worker) {
      return solution_json(**solvers.get(state.game(), worker), state);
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

  void make_suite(const Game& game) const {
    const auto writer = text_output(file_);
    ProgressBar bar;
    generate_suite(game, *suite_size_, compute_.seed(), compute_.threads,
                   compute_.resources(1).memory_bytes, [&](const Json& line) {
                     writer ? writer->write_line(json_line(line)) : print_line(json_line(line));
                     bar.count(*suite_size_, "positions");
                   });
    if (!file_) return;
    print_line(json_ ? json_line({{"file", *file_}, {"positions", *suite_size_}})
                     : fmt::format("wrote {} positions to {}", *suite_size_, printable(*file_)));
  }

  bool builds_table_ = false;
  std::optional<int> suite_size_;
  std::optional<std::string> file_;
  PositionOptions position_;
  BatchOption batch_;
  ComputeOptions compute_;
  bool json_ = false;
};

}  // namespace

CommandPointer solve_command() { return std::make_unique<Solve>(); }

}  // namespace orbital
