#include "training/make_suite.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "core/playout.hpp"
#include "core/records/json_record.hpp"
#include "core/support/input_error.hpp"
#include "core/support/output_file.hpp"
#include "core/support/parallel.hpp"
#include "search/players/baselines.hpp"
#include "search/solver/solver.hpp"
#include "training/arena/suite.hpp"

namespace orbital {
namespace {

constexpr int kLongestRandomOpening = 8;
constexpr int kGamesPerThread = 32;
constexpr int kFruitlessGames = 2000;
/// A short search looks so many turns beyond that of the step that it judges.
constexpr int kShortSearchTurns = 3;
/// A table solves every position, so effort does not tell the hard ones. The length of the win
/// does.
constexpr int kShortestTableWin = 14;
/// A solver's memory follows from its effort, so that the threads do not change what it settles.
constexpr std::size_t kBytesEachPosition = 128;

/// Whether a short search sees that a step loses.
bool is_refuted(State& state, Action action) {
  const Side mover = state.to_move();
  state.play(action);
  const bool refuted = state.to_move() == mover ? forced_outcome(state, kShortSearchTurns + 1) < 0
                                                : forced_outcome(state, kShortSearchTurns) > 0;
  state.undo();
  return refuted;
}

double best_outcome(const std::vector<StepOutcome>& steps) {
  return std::ranges::max(steps, {}, &StepOutcome::outcome).outcome;
}

/// Whether at least so many steps are wrong, though a short search does not refute them.
bool has_traps(State& state, const std::vector<StepOutcome>& steps, std::int64_t wanted) {
  const double best = best_outcome(steps);
  std::int64_t left = std::ranges::count_if(
      steps, [&](const StepOutcome& step) { return step.outcome < best - 2 * kNegligibleLoss; });
  for (const StepOutcome& step : steps) {
    if (wanted == 0 || left < wanted) break;
    if (step.outcome >= best - 2 * kNegligibleLoss) continue;
    --left;
    if (!is_refuted(state, step.action)) --wanted;
  }
  return wanted == 0;
}

Json suite_line(const State& state, const std::vector<StepOutcome>& steps) {
  std::map<std::string, Json> outcomes;
  for (const StepOutcome& step : steps)
    outcomes[state.step_name(step.action)] = outcome_json(std::round(step.outcome * 1e6) / 1e6);
  return {{"version", state.game().has_chance() ? kSuiteVersion : 1},
          {"game", state.game().name()},
          {"position", state.text()},
          {"outcomes", outcomes}};
}

/// Solves a game backwards from its end. It takes the earliest position with as many traps as right
/// steps, or else the earliest with one.
std::optional<Json> line_from_game(const Game& game, Player& player, Solver& solver,
                                   Random random) {
  State played(game);
  for (int left = random.below(kLongestRandomOpening + 1);
       left > 0 && play_quiet_step(played, random);)
    --left;
  const int opening = played.steps();
  player.new_game(random.bits());
  while (!played.finished())
    played.play(played.is_chance() ? random_step(played, random) : player.choose(played));
  const int length = played.steps();

  std::vector<std::tuple<std::string, std::vector<StepOutcome>, int>> solved;
  while (played.steps() > opening) {
    played.undo();
    // A line gives no history, so it is solved as a game that starts from its position.
    const State state(game, played.text());
    if (state.is_chance()) continue;
    std::vector<StepOutcome> steps = solver.outcomes(state);
    if (std::ssize(steps) < state.legal_actions().size()) break;
    solved.emplace_back(played.text(), std::move(steps), played.steps());
  }
  std::optional<Json> line;
  for (; !solved.empty(); solved.pop_back()) {
    const auto& [position, steps, number] = solved.back();
    const auto wins_soon = [](const StepOutcome& step) {
      return step.outcome > 0 && step.distance && *step.distance < kShortestTableWin;
    };
    if (std::ranges::any_of(steps, wins_soon)) continue;
    State state(game, position);
    const std::int64_t right =
        std::ranges::count(steps, best_outcome(steps), &StepOutcome::outcome);
    const bool is_hard = has_traps(state, steps, right);
    if (!is_hard && (line || !has_traps(state, steps, 1))) continue;
    if (forced_outcome(state, kShortSearchTurns) > 0) continue;
    line = suite_line(state, steps);
    line->update({{"step", number}, {"steps_left", length - number}});
    if (is_hard) break;
  }
  return line;
}

}  // namespace

SuiteResult make_suite(const SuiteRequest& request, const Game& game) {
  const Compute& compute = request.compute;
  const PlayerSpec source = resolve(request.source.value_or("alphabeta:depth=2"), &game, compute);
  const auto output = text_output(request.out, {source.model_file()});
  // A player's trees need far less memory than a solver.
  const Resources resources = compute.on_every_thread(8);
  const std::size_t memory = compute.resources(1).memory_bytes - resources.memory_bytes;
  const std::int64_t effort = request.effort.value_or(kDefaultEffort);
  const SolverLimits limits{std::min(memory, effort * kBytesEachPosition), request.seconds, effort};
  // There is one player for each thread that has work and memory.
  std::vector<std::unique_ptr<Player>> players(std::min<std::size_t>(
      std::clamp(request.count, 1, compute.threads), memory / limits.memory_bytes));
  std::ranges::generate(players, player_factory(source, game, resources));
  ProgressCounter progress(request.on_progress, request.count, "positions");
  std::string text;
  const int workers = static_cast<int>(players.size());

  std::set<std::string> written;
  std::int64_t games = 0;
  int fruitless = 0;
  while (std::ssize(written) < request.count) {
    const int missing = request.count - static_cast<int>(written.size());
    std::vector<std::optional<Json>> lines(std::min(missing, kGamesPerThread * workers));
    run_jobs(std::ssize(lines), workers, [&](std::int64_t job, int worker) {
      lines[job] = line_from_game(game, *players[worker], *make_solver(game, limits),
                                  Random(derive_seed(compute.seed(), games + job)));
    });
    games += std::ssize(lines);
    for (const std::optional<Json>& line : lines) {
      if (line && written.insert(line->at("position").get<std::string>()).second) {
        text += json_line(*line) + '\n';
        request.on_line(*line);
        progress.add();
        fruitless = 0;
      } else if (++fruitless == kFruitlessGames) {
        throw InputError(
            fmt::format("{} gave only {} test positions, then none in {} games: ask for fewer, or "
                        "give more --effort",
                        game.name(), written.size(), kFruitlessGames));
      }
    }
  }
  // A suite that was cut short would pass for a whole one, so it is written at once.
  if (output) output->replace(text);
  return {request.out, request.count};
}

}  // namespace orbital
