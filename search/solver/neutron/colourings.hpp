#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "search/solver/neutron/fixed_mask.hpp"

namespace orbital {

/// A set of colourings, one bit for each by its number.
struct alignas(32) ColouringSet {
  FourWords words{};

  bool empty() const { return (words[0] | words[1] | words[2] | words[3]) == 0; }
  void add(int number) { words[number >> 6] |= cell_bit(number & 63); }
  int size() const {
    int count = 0;
    for (const std::uint64_t word : words) count += std::popcount(word);
    return count;
  }
  template <class Visit>
  void for_each(Visit visit) const {
    for (int i = 0; i < 4; ++i) for_each_cell(words[i], [&](int bit) { visit(64 * i + bit); });
  }

  ColouringSet& operator|=(const ColouringSet& other) {
    for (int i = 0; i < 4; ++i) words[i] |= other.words[i];
    return *this;
  }
  friend ColouringSet operator&(const ColouringSet& a, const ColouringSet& b) {
    ColouringSet set;
    for (int i = 0; i < 4; ++i) set.words[i] = a.words[i] & b.words[i];
    return set;
  }
  friend ColouringSet operator-(const ColouringSet& a, const ColouringSet& b) {
    ColouringSet set;
    for (int i = 0; i < 4; ++i) set.words[i] = a.words[i] & ~b.words[i];
    return set;
  }
  bool operator==(const ColouringSet&) const = default;
};

/// Gathers and scatters bits on any CPU. A CPU with quick instructions for that has a kernel like
/// it.
struct PortableBits {
  static FourWords gather(const FourWords& words, const FixedMask& mask) {
    return mask.gather(words);
  }
  static FourWords scatter(const FourWords& words, const FixedMask& mask) {
    return mask.scatter(words);
  }
};

/// The ways to share the pawns on some cells equally between two players. A colouring has a bit for
/// each pawn, lowest cell first, that is set for the mover's. They are numbered in rising order.
class Colourings {
 public:
  static constexpr int kMaxPawns = 10;
  /// A set of colourings of all pawns but one, which is the mover's. It is the same before and
  /// after that pawn's step, wherever the pawn comes to lie in the order of cells.
  using Others = std::array<std::uint64_t, 2>;

  explicit Colourings(int pawns);

  int count() const { return static_cast<int>(colourings_.size()); }
  unsigned at(int number) const { return colourings_[number]; }
  int number_of(unsigned colouring) const { return numbers_[colouring]; }
  const ColouringSet& all() const { return all_; }
  /// Those that give the mover the pawn with this place in the order of cells.
  const ColouringSet& owning(int pawn) const { return owning_[pawn]; }

  /// Those of `set` that give the mover `pawn`, with that pawn left out.
  template <class Bits>
  Others lift(const ColouringSet& set, int pawn) const {
    const Packing& packing = packings_[pawn];
    const FourWords gathered = Bits::gather(set.words, packing.mask);
    Others others{gathered[0], 0};
#pragma GCC unroll 3
    for (int i = 1; i < 4; ++i) {
      const std::uint64_t placed = std::rotl(gathered[i], packing.first_place[i]);
      others[0] |= placed & packing.places[i][0];
      others[1] |= placed & packing.places[i][1];
    }
    return others;
  }

  /// The reverse of `lift`.
  template <class Bits>
  ColouringSet put_down(const Others& others, int pawn) const {
    const Packing& packing = packings_[pawn];
    FourWords gathered{others[0]};
#pragma GCC unroll 3
    for (int i = 1; i < 4; ++i) {
      gathered[i] =
          std::rotr((others[0] & packing.places[i][0]) | (others[1] & packing.places[i][1]),
                    packing.first_place[i]);
    }
    return {Bits::scatter(gathered, packing.mask)};
  }

 private:
  /// Where each word's colourings that give the mover one pawn go among the bits of `Others`.
  struct Packing {
    FixedMask mask;
    std::array<Others, 4> places{};
    std::array<int, 4> first_place{};
  };

  ColouringSet all_;
  std::array<ColouringSet, kMaxPawns> owning_{};
  std::array<Packing, kMaxPawns> packings_;
  std::array<std::uint8_t, 1 << kMaxPawns> numbers_{};
  std::vector<std::uint16_t> colourings_;
};

}  // namespace orbital
