#include "training/data/recorded_games.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/notation.hpp"
#include "core/support/input_error.hpp"

namespace orbital {
namespace {

/// Under other options, such as another komi, the record's result and values do not hold. Its steps
/// are played again, and only an end on the board then gives a result.
GameRecord under_other_options(GameRecord record, const Game& game) {
  const Game& played = record.state.game();
  if (played.info().name != game.info().name || played.layout() != game.layout())
    throw InputError(fmt::format("it is a game of {}, not {}", played.name(), game.name()));
  GameRecord replayed{replayed_in(game, record.last_position())};
  replayed.tournament = std::move(record.tournament);
  return replayed;
}

StepTargets played_step_as_target(const State& state, Action played) {
  const ActionList legal = state.legal_actions();
  StepTargets targets{std::vector<float>(legal.size()), std::nullopt};
  targets.policy.at(std::ranges::find(legal, played) - legal.begin()) = 1;
  return targets;
}

}  // namespace

SelfPlayGame game_to_learn(GameRecord record, const Game& game) {
  if (record.is_forfeit()) throw InputError("the game was forfeited");
  if (&record.state.game() != &game) record = under_other_options(std::move(record), game);
  const int steps = record.state.steps();
  if (steps == 0) throw InputError("the game has no steps");
  const int opening = record.tournament ? record.tournament->opening_steps.value_or(0) : 0;

  SelfPlayGame learned{record.state, std::vector<StepTargets>(steps)};
  learned.adjudicated = record.verdict;
  State& state = record.state;
  for (int step = steps - 1; step >= opening; --step) {
    const Action played = state.action_at(step);
    state.undo();
    if (record.targets.empty()) {
      learned.targets[step] = played_step_as_target(state, played);
    } else if (std::optional<SearchTarget>& target = record.targets[step]) {
      learned.targets[step].policy = std::move(target->policy);
      if (target->wdl) learned.targets[step].value = for_white(*target->wdl, state.to_move());
    }
  }
  return learned;
}

}  // namespace orbital
