// Games of Go and Othello between SGF and Orbital's records.

#pragma once

#include "core/records/record.hpp"
#include "core/records/sgf_syntax.hpp"

namespace orbital {

/// Throws an InputError with the cause if Orbital cannot play the game.
GameRecord record_of_sgf(const std::vector<SgfNode>& nodes);

/// One game on one line. Throws an InputError if it begins in a phase that SGF cannot write.
std::string sgf_of_record(const GameRecord& record);

}  // namespace orbital
