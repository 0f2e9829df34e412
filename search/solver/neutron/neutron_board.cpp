#include "search/solver/neutron/neutron_board.hpp"

#include <fmt/format.h>

#include "core/support/text.hpp"
#include "search/solver/kinds.hpp"

namespace orbital {

NeutronBoard::NeutronBoard(const Game& game)
    : rows_(game.layout().rows),
      columns_(game.layout().columns),
      moves_one_cell_(special_solver_of(game)->table->neutron_moves_one_cell),
      full_row_(static_cast<FullRow>(read_choice("full_row", game.options().text("full_row"),
                                                 {"loses", "strict", "invade", "allowed"}))),
      name_(fmt::format("{}-{}x{}-{}", special_solver_of(game)->key, columns_, rows_,
                        game.options().text("full_row"))),
      grid_(rows_, columns_),
      own_home_(first_bits(columns_)),
      enemy_home_(own_home_ << (cells() - columns_)),
      middle_(grid_.all() & ~own_home_ & ~enemy_home_),
      colourings_(pawns()) {
  for (int row = 0; row < rows_; ++row) first_column_ |= cell_bit(row * columns_);
  for (int cell = 0; cell < cells(); ++cell) {
    for (int d = 0; d < 8; ++d) {
      Bitboard& ray = rays_[cell][d];
      ray = grid_.shift(cell_bit(cell), d);
      for (int length = 2; length < kMaxSide && !moves_one_cell_; ++length) {
        ray |= grid_.shift(ray, d);
      }
    }
  }
  std::array<int, kLowCells + 1> lows_with{};
  for (Bitboard low = 0; low <= (grid_.all() & first_bits(kLowCells)); ++low) {
    low_rank_.push_back(static_cast<std::uint16_t>(lows_with[std::popcount(low)]++));
  }
  for (Bitboard high = 0; high <= grid_.all() >> kLowCells; ++high) {
    first_with_high_.push_back(occupancy_count_);
    const int missing = pawns() - std::popcount(high);
    if (missing >= 0) occupancy_count_ += lows_with[missing];
  }
}

Bitboard NeutronBoard::mirrored(Bitboard cells) const {
  Bitboard image = 0;
  for (int column = 0; column < columns_; ++column) {
    image = (image << 1) | ((cells >> column) & first_column_);
  }
  return image;
}

Bitboard NeutronBoard::flipped(Bitboard cells) const {
  Bitboard image = 0;
  for (int row = 0; row < rows_; ++row, cells >>= columns_) {
    image = (image << columns_) | (cells & own_home_);
  }
  return image;
}

Bitboard NeutronBoard::landings(Bitboard occupancy, int neutron) const {
  Bitboard found = 0;
  for (int d = 0; d < 8; ++d) {
    const Bitboard ray = rays_[neutron][d];
    const Bitboard blockers = ray & occupancy;
    if (grid_.offset(d) > 0) {
      found |= std::bit_floor(ray & ~blockers & (blockers - 1));
    } else {
      const Bitboard path = ray & ~(cell_bit(std::bit_width(blockers)) - 1);
      found |= path & -path;
    }
  }
  return found;
}

ColouringSet NeutronBoard::filling(Bitboard occupancy, Bitboard cells, Owner owner) const {
  if ((cells & ~occupancy) != 0) return {};
  ColouringSet set = colourings_.all();
  for_each_cell(cells, [&](int cell) {
    const ColouringSet& movers = colourings_.owning(place_among(occupancy, cell));
    set = owner == Owner::Mover ? set & movers : set - movers;
  });
  return set;
}

ColouringSet NeutronBoard::won_by_landing(Bitboard occupancy, Bitboard landing) const {
  const bool at_home = (landing & own_home_) != 0;
  const ColouringSet usual = at_home ? colourings_.all() : ColouringSet{};
  if (full_row_ != FullRow::Strict && full_row_ != FullRow::Invade) return usual;
  // Filling a row reverses the result: with its owner's pawns if strict, else with the invader's.
  const Owner owner = at_home == (full_row_ == FullRow::Strict) ? Owner::Mover : Owner::Opponent;
  const Bitboard rest_of_row = (at_home ? own_home_ : enemy_home_) & ~landing;
  const ColouringSet reversed = filling(occupancy, rest_of_row, owner);
  return at_home ? usual - reversed : reversed;
}

ColouringSet NeutronBoard::won_at_once(Bitboard occupancy, int neutron) const {
  ColouringSet won;
  if (full_row_ != FullRow::Allowed) {
    const Owner owner = full_row_ == FullRow::Invade ? Owner::Mover : Owner::Opponent;
    won = filling(occupancy, enemy_home_, owner);
  }
  for_each_cell(landings(occupancy, neutron) & ~middle_,
                [&](int cell) { won |= won_by_landing(occupancy, cell_bit(cell)); });
  return won - lost_already(occupancy);
}

ColouringSet NeutronBoard::lost_already(Bitboard occupancy) const {
  if (full_row_ != FullRow::Invade) return {};
  return filling(occupancy, own_home_, Owner::Opponent);
}

}  // namespace orbital
