#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/basics.hpp"
#include "core/bits.hpp"

namespace orbital {

/// Holds a position as people write it: `BOARD SIDE PHASE`.
struct PositionText {
  std::vector<std::string> rows;  ///< The top row comes first, and `.` is an empty cell.
  Side side = Side::White;
  std::string phase;

  static PositionText read(std::string_view text);
  static PositionText empty(int row_count, int column_count, Side side, std::string phase);
  std::string str() const;

  /// Throws an InputError unless the board has this shape, and holds only `pieces` and dots.
  void expect_board(int row_count, int column_count, std::string_view pieces) const;
  /// Gives the index of the phase, or throws an InputError.
  int phase_among(const std::vector<std::string>& phases) const;

  /// Cell 0 is a1, at the bottom left.
  Bitboard cells_of(char piece) const;
  void place(char piece, Bitboard cells);

  /// Numbers the ranks, and labels the columns with `files`.
  std::string drawing(std::string_view files = "abcdefghijklmnopqrstuvwxyz") const;
};

/// Gives a name such as `c3`.
std::string cell_name(int cell, int columns);

}  // namespace orbital
