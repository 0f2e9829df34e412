#include "search/solver/neutron/colourings.hpp"

namespace orbital {

Colourings::Colourings(int pawns) {
  for (unsigned colouring = 0; colouring < cell_bit(pawns); ++colouring) {
    if (2 * std::popcount(colouring) != pawns) continue;
    numbers_[colouring] = static_cast<std::uint8_t>(count());
    all_.add(count());
    for_each_cell(colouring, [&](int pawn) { owning_[pawn].add(count()); });
    colourings_.push_back(static_cast<std::uint16_t>(colouring));
  }
  for (int pawn = 0; pawn < pawns; ++pawn) {
    int place = 0;
    owning_[pawn].for_each([&](int number) {
      const int half = place / 64;
      Piece& piece = pieces_[pawn][3 * half + number / 64 - half];
      if (piece.mask == 0) piece.shift = place % 64;
      piece.mask |= cell_bit(number % 64);
      ++place;
    });
  }
}

}  // namespace orbital
