#include "core/records/position_request.hpp"

#include "core/notation.hpp"
#include "core/records/record_files.hpp"
#include "core/registry.hpp"
#include "core/support/text.hpp"

namespace orbital {

const Game* PositionRequest::game_or(const Game* fallback) const {
  return game_name ? &find_game(*game_name) : fallback;
}

GameRecord PositionRequest::game_record(const Game* fallback) const {
  if (number && !record) throw InputError("--number chooses a game of --record FILE");
  if (record && position) throw InputError("give either --record or --position");
  const Game* game = game_or(fallback);
  if (game == nullptr && !record) {
    throw InputError(
        "no game is named: add --game, such as --game neutron (`orbital games` lists them)");
  }
  const auto given_position = [&] { return position ? State(*game, *position) : State(*game); };
  GameRecord made = record ? read_record(LineReader(*record), game, number.value_or(1))
                           : GameRecord{given_position()};
  const std::vector<std::string> steps = split_words(moves.value_or(""), ",");
  const bool has_other_rules = game_name && game != &made.state.game();
  if (steps.empty() && !has_other_rules) return made;

  // The result and the search's targets were those of another game.
  GameRecord changed{
      has_other_rules ? replayed_in(*game, made.last_position()) : made.last_position(),
      made.players};
  changed.tree = std::move(made.tree);
  play_steps(changed.state, steps);
  return changed;
}

State PositionRequest::state(const Game* fallback) const {
  return game_record(fallback).last_position();
}

State PositionRequest::unfinished_state(const Game* fallback) const {
  State made = state(fallback);
  expect_unfinished(made);
  return made;
}

}  // namespace orbital
