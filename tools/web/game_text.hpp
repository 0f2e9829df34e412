#pragma once

#include <string>

#include "core/state.hpp"
#include "core/support/json.hpp"

namespace orbital {

/// The first game in what was pasted or opened: SGF, records, or steps of `game`. It comes as
/// `game`, `position` and `moves`. Throws an InputError that gives the cause.
Json opened_game(const std::string& bytes, const Game& game);

}  // namespace orbital
