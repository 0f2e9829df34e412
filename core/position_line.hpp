#pragma once

#include <string>

#include "core/state.hpp"
#include "core/support/json.hpp"

namespace orbital {

/// Version 2 adds a game's tree. A record without one is written as version 1.
inline constexpr int kRecordVersion = 2;

/// Throws an InputError if a line of this kind has a `version` above `newest`.
void expect_version(const Json& line, std::string_view kind, int newest);

/// A line's `moves` may be a list or one text.
std::vector<std::string> step_names(const Json& moves);

/// Reads a line's `game`, `position` and `moves`, the keys that records, suites, openings and
/// batches share. `fallback` serves where the line names no game.
State read_state(const Json& line, const Game* fallback);

}  // namespace orbital
