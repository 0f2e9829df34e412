#pragma once

#include <bit>
#include <cstdint>

#include "core/bits.hpp"
#include "core/position_text.hpp"

namespace orbital {

/// Connect Four on bitboards of `height + 1` bits a column. The spare bit on top stops lines and
/// carries from running into the next column, so shifts need no masks.
class Connect4Board {
 public:
  static constexpr int kMaxWidth = 9;

  struct Position {
    Bitboard own = 0;
    Bitboard enemy = 0;

    Bitboard pieces() const { return own | enemy; }
    Position after(Bitboard drop) const { return {enemy, own | drop}; }
  };

  Connect4Board(int width, int height) : width_(width), height_(height), stride_(height + 1) {
    for (int x = 0; x < width; ++x) bottom_ |= cell_bit(x * stride_);
    all_ = bottom_ * first_bits(height);
    for (int row = height - 1; row >= 0; row -= 2) replies_ |= bottom_ << row;
  }

  int width() const { return width_; }
  Bitboard column(int x) const { return first_bits(height_) << (x * stride_); }
  Bitboard empty(const Position& position) const { return all_ & ~position.pieces(); }
  Bitboard playable(const Position& position) const { return (position.pieces() + bottom_) & all_; }

  Position read(const PositionText& text) const {
    const auto pieces = [&](char piece) {
      Bitboard found = 0;
      for_each_cell(text.cells_of(piece),
                    [&](int cell) { found |= cell_bit(cell % width_ * stride_ + cell / width_); });
      return found;
    };
    if (text.side == Side::White) return {pieces('w'), pieces('b')};
    return {pieces('b'), pieces('w')};
  }

  /// Different for every position.
  static std::uint64_t key(const Position& position) { return position.own + position.pieces(); }
  /// The key of the position with left and right swapped.
  std::uint64_t mirrored(std::uint64_t key) const {
    std::uint64_t image = 0;
    for (int x = 0; x < width_; ++x, key >>= stride_) {
      image = (image << stride_) | (key & first_bits(stride_));
    }
    return image;
  }

  /// The cells among `empty` that would make four in a line with `pieces`.
  Bitboard threats(Bitboard pieces, Bitboard empty) const {
    const auto along = [&](int step) {
      const Bitboard two_before = (pieces << step) & (pieces << (2 * step));
      const Bitboard two_after = (pieces >> step) & (pieces >> (2 * step));
      return (two_before & ((pieces << (3 * step)) | (pieces >> step))) |
             (two_after & ((pieces >> (3 * step)) | (pieces << step)));
    };
    const Bitboard stacked = (pieces << 1) & (pieces << 2) & (pieces << 3);
    return (stacked | along(stride_ - 1) | along(stride_) | along(stride_ + 1)) & empty;
  }

  bool has_four(Bitboard pieces) const {
    const auto along = [&](int step) {
      const Bitboard pairs = pieces & (pieces >> step);
      return pairs & (pairs >> (2 * step));
    };
    return (along(1) | along(stride_ - 1) | along(stride_) | along(stride_ + 1)) != 0;
  }

  /// The drops after which the opponent, who has these threats, cannot make four at once.
  Bitboard safe_drops(const Position& position, Bitboard enemy_threats) const {
    const Bitboard drops = playable(position);
    const Bitboard forced = drops & enemy_threats;
    if ((forced & (forced - 1)) != 0) return 0;
    return (forced != 0 ? forced : drops) & ~(enemy_threats >> 1);
  }

  /// The most that the mover can get, as far as it shows without a search. If every column has an
  /// even number of empty cells, his opponent can answer each drop on top of it, and so decide who
  /// gets every cell.
  int upper_bound(const Position& position, Bitboard enemy_threats) const {
    if ((playable(position) & replies_) != 0) return 1;
    const Bitboard free = empty(position);
    // In each column, the cells below the first reply that wins.
    const Bitboard stops = (enemy_threats & replies_) | (bottom_ << height_);
    const Bitboard reached = (stops - bottom_) & ~stops;
    if (has_four(position.own | (free & reached & ~replies_))) return 1;
    return has_four(position.enemy | (free & replies_)) ? -1 : 0;
  }

 private:
  int width_;
  int height_;
  int stride_;
  Bitboard bottom_ = 0;
  Bitboard all_ = 0;
  /// The top row, and every second row below it.
  Bitboard replies_ = 0;
};

}  // namespace orbital
