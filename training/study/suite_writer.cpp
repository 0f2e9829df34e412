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
#include "training/rating/suite.hpp"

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

/// Whether a step loses by the end of the opponent's next turn.
bool is_refuted_at_once(State& state, Action action) {
  const Side mover = state.to_move();
  state.play(action);
  const bool refuted =
      state.to_move() == mover ? forced_outcome(state, 2) < 0 : forced_outcome(state, 1) > 0;
  state.undo();
  return refuted;
}

std::optional<Json> suite_line(State state, Solver& solver) {
  if (forced_outcome(state, 1) > 0) return std::nullopt;
  const int best = solver.value(state);
  if (best < 0) return std::nullopt;
  const std::vector<StepOutcome> steps = solver.outcomes(state);
  const auto is_trap = [&](const StepOutcome& step) {
    return step.outcome < best && !is_refuted_at_once(state, step.action);
  };
  if (std::ranges::none_of(steps, is_trap)) return std::nullopt;
  std::map<std::string, int> outcomes;
  for (const StepOutcome& step : steps) outcomes[state.step_name(step.action)] = step.outcome;
  return Json{{"version", kSuiteVersion},
              {"game", state.game().name()},
              {"position", state.text()},
              {"outcomes", outcomes}};
}

std::optional<Json> line_from_game(const Game& game, Solver& solver, std::uint64_t seed) {
  Random random(seed);
  std::vector<std::string> positions = play_game(game, solver, random);
  random.shuffle(positions);
  if (uses_table(game)) {
    // Draws are so rare here that a suite would hardly test them, and a table spots them cheaply.
    std::ranges::stable_partition(
        positions, [&](const std::string& text) { return solver.value(State(game, text)) == 0; });
  }
  if (positions.size() > kTriesPerGame) positions.resize(kTriesPerGame);
  for (const std::string& position : positions) {
    if (std::optional<Json> line = suite_line(State(game, position), solver)) return line;
  }
  return std::nullopt;
}

}  // namespace

void generate_suite(const Game& game, int count, std::uint64_t seed, int threads,
                    std::size_t memory_bytes, const std::function<void(const Json& line)>& write) {
  std::vector<std::unique_ptr<Solver>> solvers(std::clamp(count, 1, std::max(threads, 1)));
  const int workers = static_cast<int>(solvers.size());
  for (auto& solver : solvers) solver = make_solver(game, memory_bytes / workers);

  std::set<std::string> written;
  std::int64_t games = 0;
  int fruitless = 0;
  while (std::ssize(written) < count) {
    const int missing = count - static_cast<int>(written.size());
    std::vector<std::optional<Json>> lines(std::min(missing, kGamesPerThread * workers));
    run_jobs(std::ssize(lines), workers, [&](std::int64_t job, int worker) {
      lines[job] = line_from_game(game, *solvers[worker], derive_seed(seed, games + job));
    });
    games += std::ssize(lines);
    for (const std::optional<Json>& line : lines) {
      if (line && written.insert(line->at("position").get<std::string>()).second) {
        write(*line);
        fruitless = 0;
      } else if (++fruitless == kFruitlessGames) {
        throw InputError(
            fmt::format("{} gave only {} test positions, then none in {} games: ask for fewer",
                        game.name(), written.size(), kFruitlessGames));
      }
    }
  }
}

}  // namespace orbital
