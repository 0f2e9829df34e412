// SGF can hold games of Go and Othello.

#pragma once

#include "core/records/record.hpp"
#include "core/records/sgf_syntax.hpp"

namespace orbital {

/// Throws an InputError with the cause if Orbital cannot play the game.
GameRecord record_of_sgf(const std::vector<SgfNode>& nodes);

/// Writes one game on one line. Throws an InputError if SGF cannot express its first phase.
std::string sgf_of_record(const GameRecord& record);

}  // namespace orbital
