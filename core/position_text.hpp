#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/basics.hpp"
#include "core/bits.hpp"

namespace orbital {

/// A position as people write it: `BOARD SIDE PHASE`.
struct PositionText {
  std::vector<std::string> rows;  ///< Top row first, `.` for an empty cell.
  Side side = Side::White;
  std::string phase;

  static PositionText read(std::string_view text);
  static PositionText empty(int row_count, int column_count, Side side, std::string phase);
  std::string str() const;

  /// Throws an InputError unless the board has this shape, and holds only `pieces` and dots.
  void expect_board(int row_count, int column_count, std::string_view pieces) const;
  /// The index of the phase among `phases`, or an InputError.
  int phase_among(const std::vector<std::string>& phases) const;

  /// The cells that hold `piece`. Cell 0 is a1, at the bottom left.
  Bitboard cells_of(char piece) const;
  void place(char piece, Bitboard cells);

  /// The board with its ranks numbered and its files lettered, or labelled by `files`.
  std::string drawing(std::string_view files = "abcdefghijklmnopqrstuvwxyz") const;
};

/// A grid cell's name, such as `c3`.
std::string cell_name(int cell, int columns);

}  // namespace orbital
