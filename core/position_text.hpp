#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "core/basics.hpp"
#include "core/bits.hpp"
#include "core/presentation.hpp"

namespace orbital {

/// Counts something that is not on the board, as in `hand=7,7`. Two values are White's and Black's.
struct Counter {
  std::string name;
  std::vector<int> values;
};

/// Holds a position as people write it: `BOARD SIDE PHASE`, and then any counters.
struct PositionText {
  static constexpr char kNoCell = '#';

  std::vector<std::string> rows;  ///< The top row comes first, and `.` is an empty cell.
  Side side = Side::White;
  std::string phase;
  std::vector<Counter> counters{};

  static PositionText read(std::string_view text);
  static PositionText empty(int row_count, int column_count, Side side, std::string phase);
  std::string str() const;

  /// Throws an InputError unless the board has this shape, and holds only `pieces` and dots.
  void expect_board(int row_count, int column_count, std::string_view pieces) const;
  /// Works like `expect_board`, for a board that lacks the cells where `shape` has `#`.
  void expect_board(const std::vector<std::string>& shape, std::string_view pieces) const;
  /// Gives a counter's values. Throws an InputError unless there are `count`, from 0 to `most`.
  std::vector<int> counter(std::string_view name, int count, int most) const;
  /// Throws an InputError if this has a counter that `known` has not.
  void expect_counters_of(const PositionText& known) const;
  /// Gives the index of the phase, or throws an InputError.
  int phase_among(const std::vector<std::string>& phases) const;

  /// Cell 0 is a1, at the bottom left.
  Bitboard cells_of(char piece) const;
  void place(char piece, Bitboard cells);

  /// Numbers the ranks, and labels the columns with `files`.
  std::string drawing(std::string_view files = "abcdefghijklmnopqrstuvwxyz") const;
  /// Also draws a game's marked cells and lines.
  std::string drawing(const GameOffers& offers) const;
  /// Lists the cells' names, top row first: the game's own, or else such as `c3`.
  std::vector<std::string> cell_names(const GameOffers& offers) const;
  /// Gives the ends of each of a game's lines, as places in `cell_names`.
  std::vector<std::array<int, 2>> line_ends(const GameOffers& offers) const;
};

/// Gives a name such as `c3`.
std::string cell_name(int cell, int columns);

}  // namespace orbital
