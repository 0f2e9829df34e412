#pragma once

#include <optional>
#include <string>

#include "core/state.hpp"
#include "core/support/json.hpp"

namespace orbital {

inline constexpr int kRecordVersion = 1;

/// `{winner, reason, points}`, or null while the game goes on. If it ended on a board that is
/// counted, also the winner's `margin`.
Json result_json(const State& state, const std::optional<Result>& result);
inline Json result_json(const State& state) { return result_json(state, state.result()); }

/// The game that led to `state`, as a record: see docs/formats.md.
Json game_record(const State& state, const std::optional<Result>& result, const std::string& white,
                 const std::string& black);

/// Throws an InputError if a line of this kind has a `version` above `newest`.
void expect_version(const Json& line, std::string_view kind, int newest);

/// A line's `moves`, which are a list or one text.
std::vector<std::string> step_names(const Json& moves);

/// The state that a line's `game`, `position` and `moves` describe. Records, suites, openings and
/// batches all share these keys. `fallback` serves where the line names no game.
State read_state(const Json& line, const Game* fallback);

}  // namespace orbital
