#pragma once

#include <array>
#include <cstdint>

#include "core/bits.hpp"

namespace orbital {

using FourWords = std::array<std::uint64_t, 4>;

/// Gathers the bits under a mask into the low end of each of four words, and scatters them back, on
/// any CPU. Each bit moves in six shifts by powers of two, which are planned once for the mask
/// (Warren, "Hacker's Delight", on compress and expand). Compilers turn the loops into vector code.
class FixedMask {
 public:
  explicit FixedMask(const FourWords& mask = {}) : mask_(mask) {
    for (int word = 0; word < 4; ++word) {
      int gathered = 0;
      for_each_cell(mask[word], [&](int place) {
        for_each_cell(place - gathered++, [&](int stage) {
          moving_[stage][word] |= cell_bit(place);
          place -= 1 << stage;
        });
      });
    }
  }

  const FourWords& words() const { return mask_; }

  FourWords gather(FourWords words) const {
    for (int i = 0; i < 4; ++i) words[i] &= mask_[i];
#pragma GCC unroll 6
    for (int stage = 0; stage < kStages; ++stage) {
      for (int i = 0; i < 4; ++i) {
        const std::uint64_t moved = words[i] & moving_[stage][i];
        words[i] = (words[i] ^ moved) | (moved >> (1 << stage));
      }
    }
    return words;
  }

  FourWords scatter(FourWords words) const {
#pragma GCC unroll 6
    for (int stage = kStages - 1; stage >= 0; --stage) {
      for (int i = 0; i < 4; ++i)
        words[i] ^= (words[i] ^ (words[i] << (1 << stage))) & moving_[stage][i];
    }
    for (int i = 0; i < 4; ++i) words[i] &= mask_[i];
    return words;
  }

 private:
  static constexpr int kStages = 6;

  alignas(32) FourWords mask_;
  /// By stage, the bits that it moves.
  std::array<FourWords, kStages> moving_{};
};

}  // namespace orbital
