#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "core/bits.hpp"
#include "core/encoding.hpp"
#include "core/position_text.hpp"

namespace orbital {

/// Holds `64 * Words` cells. A cell's bit is `row * columns + column`.
template <int Words>
struct WideBitboard {
  std::array<Bitboard, Words> words{};

  static constexpr WideBitboard of(int cell) {
    WideBitboard one;
    one.words[cell / 64] = cell_bit(cell % 64);
    return one;
  }

  constexpr bool has(int cell) const { return has_cell(words[cell / 64], cell % 64); }
  constexpr bool any() const {
    Bitboard all = 0;
    for (const Bitboard word : words) all |= word;
    return all != 0;
  }
  constexpr int count() const {
    int total = 0;
    for (const Bitboard word : words) total += std::popcount(word);
    return total;
  }
  /// Gives the lowest cell, which must exist.
  constexpr int first() const {
    int word = 0;
    while (words[word] == 0) ++word;
    return 64 * word + std::countr_zero(words[word]);
  }

  /// Calls `visit(cell)` for every cell, lowest first.
  template <class Visit>
  constexpr void for_each(Visit visit) const {
    for (int word = 0; word < Words; ++word)
      for_each_cell(words[word], [&](int bit) { visit(64 * word + bit); });
  }

  /// Both shifts need `by` to be from 1 to 63.
  constexpr WideBitboard operator<<(int by) const {
    WideBitboard image;
    for (int i = 0; i < Words; ++i)
      image.words[i] = words[i] << by | (i > 0 ? words[i - 1] >> (64 - by) : 0);
    return image;
  }
  constexpr WideBitboard operator>>(int by) const {
    WideBitboard image;
    for (int i = 0; i < Words; ++i)
      image.words[i] = words[i] >> by | (i + 1 < Words ? words[i + 1] << (64 - by) : 0);
    return image;
  }

  constexpr WideBitboard& operator|=(const WideBitboard& other) {
    for (int i = 0; i < Words; ++i) words[i] |= other.words[i];
    return *this;
  }
  constexpr WideBitboard& operator&=(const WideBitboard& other) {
    for (int i = 0; i < Words; ++i) words[i] &= other.words[i];
    return *this;
  }
  friend constexpr WideBitboard operator|(WideBitboard a, const WideBitboard& b) { return a |= b; }
  friend constexpr WideBitboard operator&(WideBitboard a, const WideBitboard& b) { return a &= b; }
  friend constexpr WideBitboard operator~(WideBitboard a) {
    for (Bitboard& word : a.words) word = ~word;
    return a;
  }
  bool operator==(const WideBitboard&) const = default;

  static WideBitboard read(const PositionText& text, char piece) {
    WideBitboard cells;
    int cell = 0;
    for (std::size_t row = text.rows.size(); row-- > 0;) {
      for (const char held : text.rows[row]) {
        if (cell == 64 * Words) throw InputError("the board has more cells than its WideBitboard");
        if (held == piece) cells |= of(cell);
        ++cell;
      }
    }
    return cells;
  }
  void place(PositionText& text, char piece) const {
    const std::size_t columns = text.rows.front().size();
    for_each([&](int cell) {
      text.rows.at(text.rows.size() - 1 - cell / columns)[cell % columns] = piece;
    });
  }
  void mark(Encoding& encoding, int plane) const {
    for (int word = 0; word < Words; ++word) {
      if (words[word] != 0) encoding.mark_all(plane, words[word], 64 * word);
    }
  }
};

/// Shifts wide bitboards about a grid without wrapping at its edges.
template <int Words>
class WideGrid {
 public:
  using Cells = WideBitboard<Words>;

  constexpr WideGrid(int rows, int columns) : columns_(columns) {
    if (rows * columns > 64 * Words || columns < 2 || columns > 62) {
      throw InputError("a WideGrid has 2 to 62 columns, and at most 64 cells for each word");
    }
    for (int cell = 0; cell < rows * columns; ++cell) {
      all_ |= Cells::of(cell);
      if (cell % columns > 0) has_west_ |= Cells::of(cell);
      if (cell % columns < columns - 1) has_east_ |= Cells::of(cell);
    }
  }

  constexpr const Cells& all() const { return all_; }

  /// Moves `cells` by one, in one of `kDirections`.
  constexpr Cells shift(Cells cells, int direction) const {
    const Direction way = kDirections[direction];
    if (way.column != 0) cells &= way.column > 0 ? has_east_ : has_west_;
    const int by = way.row * columns_ + way.column;
    return (by > 0 ? cells << by : cells >> -by) & all_;
  }

  /// Gives the cells that share a side with any of `cells`.
  [[gnu::always_inline]] constexpr Cells beside(const Cells& cells) const {
    return ((cells & has_east_) << 1 | (cells & has_west_) >> 1 | cells << columns_ |
            cells >> columns_) &
           all_;
  }

  /// Gives the cells that share a side with at least two of `cells`.
  constexpr Cells beside_two(const Cells& cells) const {
    const Cells east = (cells & has_east_) << 1;
    const Cells west = (cells & has_west_) >> 1;
    const Cells north = cells << columns_;
    const Cells south = cells >> columns_;
    return ((east & west) | (north & south) | ((east | west) & (north | south))) & all_;
  }

  /// Flood-fills `within` from `seeds`, in four directions. The result includes the seeds.
  constexpr Cells flood(Cells seeds, const Cells& within) const {
    for (Cells reached = seeds; reached.any(); seeds |= reached)
      reached = beside(reached) & within & ~seeds;
    return seeds;
  }

 private:
  int columns_;
  Cells all_;
  Cells has_east_;
  Cells has_west_;
};

}  // namespace orbital
