#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "core/support/scramble.hpp"

namespace orbital {

/// Gives the Zobrist key of one feature of a board, such as a black stone on a point. A board's key
/// is the exclusive or of its features' keys.
constexpr std::uint64_t feature_key(int feature) { return scramble(kGoldenRatio * (feature + 1)); }

/// Holds the keys of a game's boards so far, including the present one, for rules like superko.
class EarlierBoards {
 public:
  bool contains(std::uint64_t key) const {
    if (size_ == 0 || counts_[key % kSlots] == 0) return false;
    return std::find(keys_.data(), keys_.data() + size_, key) != keys_.data() + size_;
  }

  // A game's rules need only `contains`.

  void make_room(int boards) {
    keys_.resize(boards);
    counts_.resize(kSlots);
  }
  void push(std::uint64_t key) {
    keys_[size_++] = key;
    ++counts_[key % kSlots];
  }
  void pop() { --counts_[keys_[--size_] % kSlots]; }

 private:
  static constexpr std::size_t kSlots = 4096;

  std::vector<std::uint64_t> keys_;
  /// Counts the keys by their low bits, so that most lookups need no scan.
  std::vector<std::uint16_t> counts_;
  int size_ = 0;
};

}  // namespace orbital
