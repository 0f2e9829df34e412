// Games of Go and Othello between SGF and Orbital's records.

#pragma once

#include "core/sgf_syntax.hpp"
#include "core/state.hpp"
#include "core/support/json.hpp"

namespace orbital {

/// Throws an InputError with the cause if Orbital cannot play the game.
Json record_of_sgf(const std::vector<SgfNode>& nodes);

/// One game on one line. Throws an InputError if it begins in a phase that SGF cannot write.
std::string sgf_of_record(const Json& record);

}  // namespace orbital
