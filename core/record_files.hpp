// Files of games: JSON Lines, or SGF if the name ends in `.sgf`.

#pragma once

#include <functional>

#include "core/state.hpp"
#include "core/support/input_error.hpp"
#include "core/support/json.hpp"

namespace orbital {

bool is_sgf(const std::string& file);

/// Visits at most `most` of them, and adds the place to any InputError.
void for_each_record(const std::string& file, const std::function<void(const Json&)>& visit,
                     std::int64_t most = INT64_MAX);

/// A line of JSON; or else of steps, which may be numbered as in `1. d4`, or written as one word
/// if each is a character. `game` may be null.
Json record_of_line(const std::string& line, const Game* game);

/// Visits the games of an SGF file, or each `record_of_line` of another. An InputError goes to
/// `skip`, with its place, and the next game follows.
void for_each_readable_game(const std::string& file, const Game* game,
                            const std::function<void(const Json&)>& visit,
                            const std::function<void(const std::string& fault)>& skip);

/// Throws an InputError unless the format of `file` can hold games that begin as `start` did.
void expect_recordable(const std::string& file, const State& start);

/// A record as a line of `file`.
std::string record_line(const std::string& file, const Json& record);

}  // namespace orbital
