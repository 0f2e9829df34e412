#include "training/study/suite_writer.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "core/support/input_error.hpp"
#include "core/support/parallel.hpp"
#include "search/players/baselines.hpp"
#include "search/solver/solver.hpp"
#include "search/solver/table.hpp"
#include "training/arena/suite.hpp"

namespace orbital {
namespace {

constexpr int kLongestRandomOpening = 8;
/// The chance that a player's step is not his best. Each side of each game draws one.
constexpr std::array<double, 4> kSlipRates{0.05, 0.15, 0.4, 1};
/// Of the slips, those that are plain random instead of greedy.
constexpr double kBlindShare = 0.25;
/// A drawn game could go on to the turn limit, with little that is new.
constexpr int kLongestGame = 120;
constexpr int kTriesPerGame = 4;
constexpr int kGamesPerThread = 32;
constexpr int kFruitlessGames = 2000;
/// The turns, after that of a step, in which a short search would see it lose.
constexpr int kShortSearchTurns = 3;
/// A table solves every position, so effort does not tell the hard ones. The length of the win
/// does.
constexpr int kShortestTableWin = 14;
/// A solver's memory follows from its effort, so that the threads do not change what it settles.
constexpr std::size_t kBytesEachPosition = 128;

/// The positions of one game, from the end of its opening on, that are quick to solve.
std::vector<std::string> play_game(const Game& game, Solver& solver, Random& random) {
  const int opening = random.below(kLongestRandomOpening + 1);
  const std::array<double, 2> slip_rates{random.pick(kSlipRates), random.pick(kSlipRates)};
  const auto greedy = make_greedy_player();
  greedy->new_game(random.bits());
  std::vector<std::string> positions;
  for (State state(game); !state.finished() && state.steps() < kLongestGame;) {
    const bool in_opening = state.steps() < opening;
    const bool quick = solver.is_quick(state);
    if (quick && !in_opening) positions.push_back(state.text());
    const bool slips = random.chance(slip_rates[index_of(state.to_move())]);
    if (in_opening || (slips && random.chance(kBlindShare))) {
      state.play(random.pick(state.legal_actions()));
    } else {
      state.play(slips || !quick ? greedy->choose(state) : solver.best_step(state, random));
    }
  }
  return positions;
}

/// Whether a step loses within so many turns after its own.
bool is_refuted(State& state, Action action, int turns) {
  const Side mover = state.to_move();
  state.play(action);
  const bool refuted = state.to_move() == mover ? forced_outcome(state, turns + 1) < 0
                                                : forced_outcome(state, turns) > 0;
  state.undo();
  return refuted;
}

int best_outcome(const std::vector<StepOutcome>& steps) {
  return std::ranges::max(steps, {}, &StepOutcome::outcome).outcome;
}

/// Whether at least so many steps are wrong, though a search of `turns` does not refute them.
bool has_traps(State& state, const std::vector<StepOutcome>& steps, int turns,
               std::int64_t wanted) {
  const int best = best_outcome(steps);
  std::int64_t left =
      std::ranges::count_if(steps, [&](const StepOutcome& step) { return step.outcome < best; });
  for (const StepOutcome& step : steps) {
    if (wanted == 0 || left < wanted) break;
    if (step.outcome == best) continue;
    --left;
    if (!is_refuted(state, step.action, turns)) --wanted;
  }
  return wanted == 0;
}

Json suite_line(const State& state, const std::vector<StepOutcome>& steps) {
  std::map<std::string, int> outcomes;
  for (const StepOutcome& step : steps) outcomes[state.step_name(step.action)] = step.outcome;
  return {{"version", kSuiteVersion},
          {"game", state.game().name()},
          {"position", state.text()},
          {"outcomes", outcomes}};
}

std::optional<Json> line_from_solvers_game(const Game& game, Solver& solver, Random random) {
  std::vector<std::string> positions = play_game(game, solver, random);
  random.shuffle(positions);
  if (uses_table(game)) {
    // Draws are so rare here that a suite would hardly test them, and a table spots them cheaply.
    std::ranges::stable_partition(
        positions, [&](const std::string& text) { return solver.value(State(game, text)) == 0; });
  }
  if (positions.size() > kTriesPerGame) positions.resize(kTriesPerGame);
  for (const std::string& position : positions) {
    State state(game, position);
    if (forced_outcome(state, 1) > 0 || solver.value(state) < 0) continue;
    const std::vector<StepOutcome> steps = solver.outcomes(state);
    if (has_traps(state, steps, 1, 1)) return suite_line(state, steps);
  }
  return std::nullopt;
}

/// Solves a game backwards from its end. It takes the earliest position with as many traps as right
/// steps, or else the earliest with one.
std::optional<Json> line_from_players_game(const Game& game, Player& player, Solver& solver,
                                           Random random) {
  State played(game);
  for (int left = random.below(kLongestRandomOpening + 1);
       left > 0 && play_quiet_step(played, random);)
    --left;
  const int opening = played.steps();
  player.new_game(random.bits());
  while (!played.finished()) played.play(player.choose(played));
  const int length = played.steps();

  std::vector<std::pair<std::string, std::vector<StepOutcome>>> solved;
  while (played.steps() > opening) {
    played.undo();
    const State state(game, played.text());
    std::vector<StepOutcome> steps = solver.outcomes(state);
    if (std::ssize(steps) < state.legal_actions().size()) break;
    solved.emplace_back(played.text(), std::move(steps));
  }
  std::optional<Json> line;
  for (; !solved.empty(); solved.pop_back()) {
    const auto& [position, steps] = solved.back();
    const auto wins_soon = [](const StepOutcome& step) {
      return step.outcome > 0 && step.distance && *step.distance < kShortestTableWin;
    };
    if (std::ranges::any_of(steps, wins_soon)) continue;
    State state(game, position);
    const std::int64_t right =
        std::ranges::count(steps, best_outcome(steps), &StepOutcome::outcome);
    const bool is_hard = has_traps(state, steps, kShortSearchTurns, right);
    if (!is_hard && (line || !has_traps(state, steps, kShortSearchTurns, 1))) continue;
    if (forced_outcome(state, kShortSearchTurns) > 0) continue;
    line = suite_line(state, steps);
    line->update({{"step", length - std::ssize(solved)}, {"steps_left", solved.size()}});
    if (is_hard) break;
  }
  return line;
}

using LineMaker = std::function<std::optional<Json>(Random)>;

/// One for each thread that there is work and memory for.
std::vector<LineMaker> line_makers(const Game& game, const SuitePlan& plan) {
  std::size_t workers = std::clamp(plan.count, 1, std::max(plan.threads, 1));
  std::vector<LineMaker> makers;
  if (!plan.player) {
    while (makers.size() < workers) {
      const std::shared_ptr<Solver> solver = make_solver(game, {plan.memory_bytes / workers});
      makers.emplace_back(
          [&game, solver](Random random) { return line_from_solvers_game(game, *solver, random); });
    }
    return makers;
  }
  const SolverLimits limits{std::min(plan.memory_bytes, plan.effort * kBytesEachPosition),
                            plan.seconds, plan.effort};
  workers = std::min(workers, plan.memory_bytes / limits.memory_bytes);
  while (makers.size() < workers) {
    makers.emplace_back([&game, limits, player = std::shared_ptr(plan.player())](Random random) {
      return line_from_players_game(game, *player, *make_solver(game, limits), random);
    });
  }
  return makers;
}

}  // namespace

void generate_suite(const Game& game, const SuitePlan& plan,
                    const std::function<void(const Json& line)>& write) {
  const std::vector<LineMaker> makers = line_makers(game, plan);
  const int workers = static_cast<int>(makers.size());

  std::set<std::string> written;
  std::int64_t games = 0;
  int fruitless = 0;
  while (std::ssize(written) < plan.count) {
    const int missing = plan.count - static_cast<int>(written.size());
    std::vector<std::optional<Json>> lines(std::min(missing, kGamesPerThread * workers));
    run_jobs(std::ssize(lines), workers, [&](std::int64_t job, int worker) {
      lines[job] = makers[worker](Random(derive_seed(plan.seed, games + job)));
    });
    games += std::ssize(lines);
    for (const std::optional<Json>& line : lines) {
      if (line && written.insert(line->at("position").get<std::string>()).second) {
        write(*line);
        fruitless = 0;
      } else if (++fruitless == kFruitlessGames) {
        throw InputError(fmt::format(
            "{} gave only {} test positions, then none in {} games: ask for fewer{}", game.name(),
            written.size(), kFruitlessGames, plan.player ? ", or give more --effort" : ""));
      }
    }
  }
}

}  // namespace orbital
