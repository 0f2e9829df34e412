// SGF can hold games of Go and Othello. Other formats of these games borrow its properties.

#pragma once

#include <string>

#include "core/records/go_customs.hpp"
#include "core/records/record.hpp"

namespace orbital {

/// Reads a tree's game, start, players and result from its properties, and plays its main line. If
/// that meets an illegal step, the earlier ones are kept, with a warning that begins with `place`.
/// Throws an InputError with the cause if Orbital cannot play the game.
GameRecord record_of_tree(GameTree tree, const std::string& place);

/// Returns the value of `RE` for a count of Black's and White's discs.
std::string sgf_result_of_score(std::array<std::int64_t, 2> score);

/// Throws an InputError if SGF cannot express the game's first phase.
std::string sgf_of_record(GameRecord record);

/// Finds the stones that the main line's last node marks as lying in the other side's territory.
/// Returns nothing if it marks no territory.
std::optional<Cells> marked_dead_stones(const GameRecord& record);
/// Marks the territories in the main line's last node, and makes their count the result.
void write_count(GameRecord& record, const Cells& dead);

}  // namespace orbital
