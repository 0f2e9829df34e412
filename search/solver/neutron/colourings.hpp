#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "core/bits.hpp"

namespace orbital {

/// A set of colourings, one bit for each by its number.
struct alignas(32) ColouringSet {
  std::array<std::uint64_t, 4> words{};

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

/// Gathers the bits under a mask into the low end of a word, and scatters them back, on any CPU.
struct PortableBits {
  static std::uint64_t gather(std::uint64_t word, std::uint64_t mask) {
    std::uint64_t low = 0;
    for (int i = 0; mask != 0; mask &= mask - 1, ++i) {
      low |= ((word >> std::countr_zero(mask)) & 1) << i;
    }
    return low;
  }
  static std::uint64_t scatter(std::uint64_t low, std::uint64_t mask) {
    std::uint64_t word = 0;
    for (; mask != 0; mask &= mask - 1, low >>= 1) word |= (low & 1) << std::countr_zero(mask);
    return word;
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
    Others others{};
#pragma GCC unroll 6
    for (int i = 0; i < kPieces; ++i) {
      const Piece& piece = pieces_[pawn][i];
      others[half_of(i)] |= Bits::gather(set.words[word_of(i)], piece.mask) << piece.shift;
    }
    return others;
  }

  /// The reverse of `lift`.
  template <class Bits>
  ColouringSet put_down(const Others& others, int pawn) const {
    ColouringSet set;
#pragma GCC unroll 6
    for (int i = 0; i < kPieces; ++i) {
      const Piece& piece = pieces_[pawn][i];
      set.words[word_of(i)] |= Bits::scatter(others[half_of(i)] >> piece.shift, piece.mask);
    }
    return set;
  }

 private:
  /// The bits that one word of a set gives to one word of `Others`. The low word draws on words 0
  /// to 2 only and the high one on 1 to 3, so six pieces serve every pawn without a branch.
  struct Piece {
    std::uint64_t mask = 0;
    int shift = 0;
  };
  static constexpr int kPieces = 6;
  static constexpr int half_of(int piece) { return piece / 3; }
  static constexpr int word_of(int piece) { return piece % 3 + half_of(piece); }

  ColouringSet all_;
  std::array<ColouringSet, kMaxPawns> owning_{};
  std::array<std::array<Piece, kPieces>, kMaxPawns> pieces_{};
  std::array<std::uint8_t, 1 << kMaxPawns> numbers_{};
  std::vector<std::uint16_t> colourings_;
};

}  // namespace orbital
