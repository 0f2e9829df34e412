#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <string>
#include <vector>

#include "core/support/input_error.hpp"

namespace orbital {

/// A cell's bit is `row * columns + column`.
using Bitboard = std::uint64_t;

constexpr Bitboard cell_bit(int cell) { return Bitboard{1} << cell; }
constexpr Bitboard first_bits(int count) {
  return count >= 64 ? ~Bitboard{0} : cell_bit(count) - 1;
}
constexpr bool has_cell(Bitboard cells, int cell) { return ((cells >> cell) & 1) != 0; }

/// Calls `visit(cell)` for every set bit, lowest first.
template <class Visit>
constexpr void for_each_cell(Bitboard cells, Visit visit) {
  for (; cells != 0; cells &= cells - 1) visit(std::countr_zero(cells));
}

/// Rows count up from White's side, columns from his left.
struct Direction {
  int row;
  int column;
};

/// Directions run clockwise from north, so `(d + 4) % 8` is the opposite of `d`.
inline constexpr std::array<Direction, 8> kDirections{
    {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};

inline std::vector<std::string> direction_names() {
  return {"n", "ne", "e", "se", "s", "sw", "w", "nw"};
}

/// Shifts bitboards about a grid of at most 64 cells without wrapping at its edges.
class BitGrid {
 public:
  constexpr BitGrid(int rows, int columns) : all_(first_bits(rows * columns)) {
    if (rows * columns > 64)
      throw InputError("BitGrid holds at most 64 cells; WideGrid holds more");
    for (int d = 0; d < 8; ++d) {
      offset_[d] = kDirections[d].row * columns + kDirections[d].column;
      for (int cell = 0; cell < rows * columns; ++cell) {
        const int row = cell / columns + kDirections[d].row;
        const int column = cell % columns + kDirections[d].column;
        if (row >= 0 && row < rows && column >= 0 && column < columns) {
          has_neighbour_[d] |= cell_bit(cell);
        }
      }
    }
  }

  constexpr Bitboard all() const { return all_; }
  /// Moving one cell in `direction` adds this to a cell's number.
  constexpr int offset(int direction) const { return offset_[direction]; }
  constexpr Bitboard shift(Bitboard cells, int direction) const {
    return std::rotl(cells & has_neighbour_[direction], offset_[direction]);
  }
  /// Gives the cells that `shift` would move onto `cells`.
  constexpr Bitboard shift_back(Bitboard cells, int direction) const {
    return std::rotr(cells, offset_[direction]) & has_neighbour_[direction];
  }
  /// Gives the neighbours in all eight directions.
  constexpr Bitboard around(Bitboard cells) const {
    Bitboard touching = 0;
    for (int d = 0; d < 8; ++d) touching |= shift(cells, d);
    return touching;
  }

 private:
  Bitboard all_;
  std::array<int, 8> offset_{};
  std::array<Bitboard, 8> has_neighbour_{};
};

}  // namespace orbital
