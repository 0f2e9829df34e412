#pragma once

#include <cmath>

#include "core/records/record.hpp"
#include "core/support/json.hpp"

namespace orbital {

/// docs/formats.md describes the line.
Json record_json(const GameRecord& record);
/// Returns the steps that led to `state`, as a line of a file of openings.
Json opening_json(const State& state);

/// Reads a record or an opening. `fallback` serves where the line names no game.
GameRecord record_from_json(const Json& line, const Game* fallback);

/// Returns `{winner, reason, points}` and any `margin`, or null while the game goes on.
Json result_json(const GameRecord& record);

/// Gives the probability of each step by its name, if chance makes the next one.
Json chances_json(const State& state);

/// An expected result is written as a whole number if it is one, as it always is without chance.
inline Json outcome_json(double outcome) {
  return outcome == std::trunc(outcome) ? Json(static_cast<int>(outcome)) : Json(outcome);
}

inline Json wdl_json(MoverWdl wdl) {
  return {json_number(wdl.win), json_number(wdl.draw), json_number(wdl.loss)};
}

}  // namespace orbital
