#include "core/records/position_request.hpp"

#include "core/notation.hpp"
#include "core/records/record_files.hpp"
#include "core/registry.hpp"
#include "core/support/text.hpp"

namespace orbital {

const Game* PositionRequest::game_or(const Game* fallback) const {
  return game_name ? &find_game(*game_name) : fallback;
}

State PositionRequest::state(const Game* fallback) const {
  if (record && position) throw InputError("give either --record or --position");
  const Game* game = game_or(fallback);
  if (game == nullptr && !record) {
    throw InputError(
        "no game is named: add --game, such as --game neutron (`orbital games` lists them)");
  }
  const auto recorded = [&] {
    const State last = first_record(LineReader(*record), game).last_position();
    return game_name ? replayed_in(*game, last) : last;
  };
  const auto given_position = [&] { return position ? State(*game, *position) : State(*game); };
  State made = record ? recorded() : given_position();

  play_steps(made, split_words(moves.value_or(""), ","));
  return made;
}

State PositionRequest::unfinished_state(const Game* fallback) const {
  State made = state(fallback);
  expect_unfinished(made);
  return made;
}

}  // namespace orbital
