#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "core/game.hpp"
#include "search/solver/neutron/colourings.hpp"

namespace orbital {

/// Neutron's or Bobail's rules as the table sees them: from the mover's side, whose home is row 0,
/// and for every colouring of an occupancy (the cells that hold pawns) at once.
///
/// The shape comes from the game's layout, so tests run the same code on smaller boards.
class NeutronBoard {
 public:
  static constexpr int kMaxSide = 5;
  static constexpr int kMaxCells = kMaxSide * kMaxSide;

  /// The game's special solver must use a table.
  explicit NeutronBoard(const Game& game);

  /// Games that share a table have the same name, such as `neutron-5x5-loses`.
  const std::string& name() const { return name_; }
  int columns() const { return columns_; }
  int cells() const { return rows_ * columns_; }
  int pawns() const { return 2 * columns_; }
  const BitGrid& grid() const { return grid_; }
  const Colourings& colourings() const { return colourings_; }
  /// Where the neutron can stand among these pawns while the game goes on.
  Bitboard neutron_cells(Bitboard occupancy) const { return middle_ & ~occupancy; }

  /// Occupancies are numbered in rising order.
  int occupancy_count() const { return occupancy_count_; }
  int number_of(Bitboard occupancy) const {
    return first_with_high_[occupancy >> kLowCells] + low_rank_[occupancy & first_bits(kLowCells)];
  }

  /// The cells with left and right swapped.
  Bitboard mirrored(Bitboard cells) const;
  /// The cells as the other player sees them.
  Bitboard flipped(Bitboard cells) const;
  /// Of an occupancy and its mirror image, only this one is solved and stored.
  bool is_canonical(Bitboard occupancy) const { return occupancy <= mirrored(occupancy); }

  /// Where the neutron's steps end.
  Bitboard landings(Bitboard occupancy, int neutron) const;
  /// The colourings that the mover has won already, or wins by the neutron's step.
  ColouringSet won_at_once(Bitboard occupancy, int neutron) const;
  /// The colourings that the mover has lost already, whatever steps there are.
  ColouringSet lost_already(Bitboard occupancy) const;

 private:
  static constexpr int kLowCells = 12;
  enum class FullRow { Loses, Strict, Invade, Allowed };
  enum class Owner { Mover, Opponent };

  /// The colourings in which one player has a pawn on each of `cells`.
  ColouringSet filling(Bitboard occupancy, Bitboard cells, Owner owner) const;
  ColouringSet won_by_landing(Bitboard occupancy, Bitboard landing) const;

  int rows_;
  int columns_;
  bool moves_one_cell_;
  FullRow full_row_;
  std::string name_;
  BitGrid grid_;
  Bitboard own_home_;
  Bitboard enemy_home_;
  Bitboard middle_;
  Bitboard first_column_ = 0;
  /// For each cell and direction, the cells that the neutron could cross on an empty board.
  std::array<std::array<Bitboard, 8>, kMaxCells> rays_{};
  Colourings colourings_;
  int occupancy_count_ = 0;
  std::vector<std::int32_t> first_with_high_;
  std::vector<std::uint16_t> low_rank_;
};

/// How many of `cells` come before `cell`.
inline int place_among(Bitboard cells, int cell) {
  return std::popcount(cells & (cell_bit(cell) - 1));
}

}  // namespace orbital
