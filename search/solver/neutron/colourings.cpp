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
    Packing& packing = packings_[pawn];
    packing.mask = FixedMask(owning_[pawn].words);
    int place = 0;
    for (int word = 0; word < 4; ++word) {
      packing.first_place[word] = place;
      for (const int end = place + std::popcount(owning_[pawn].words[word]); place < end; ++place)
        packing.places[word][place / 64] |= cell_bit(place % 64);
    }
  }
}

}  // namespace orbital
