#pragma once

#include "core/records/record.hpp"
#include "core/support/json.hpp"

namespace orbital {

/// A record as a line of JSON Lines: see docs/formats.md.
Json record_json(const GameRecord& record);
/// The steps that led to `state`, as a line of a file of openings.
Json opening_json(const State& state);

/// Reads either kind of line. `fallback` serves where the line names no game.
GameRecord record_from_json(const Json& line, const Game* fallback);

/// `{winner, reason, points}` and any `margin`, or null while the game goes on.
Json result_json(const GameRecord& record);

inline Json wdl_json(MoverWdl wdl) {
  return {json_number(wdl.win), json_number(wdl.draw), json_number(wdl.loss)};
}

}  // namespace orbital
