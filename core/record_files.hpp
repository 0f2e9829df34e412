// Files of games: JSON Lines, or SGF if the name ends in `.sgf`.

#pragma once

#include <functional>

#include "core/state.hpp"
#include "core/support/json.hpp"

namespace orbital {

bool is_sgf(const std::string& file);

/// Visits at most `most` of them, and adds the place to any InputError.
void for_each_record(const std::string& file, const std::function<void(const Json&)>& visit,
                     std::int64_t most = INT64_MAX);

/// Throws an InputError unless the format of `file` can hold games that begin as `start` did.
void expect_recordable(const std::string& file, const State& start);

/// A record as a line of `file`.
std::string record_line(const std::string& file, const Json& record);

}  // namespace orbital
