#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstdint>

#include "core/bits.hpp"
#include "core/support/random.hpp"
#include "core/support/zeroed_array.hpp"

namespace orbital {

/// A transposition table of proven bounds on values from -1 to 1. It may forget, but never confuses
/// two unsalted keys: a key is scrambled reversibly, and what its bucket does not imply is stored.
/// An entry is one word, so threads share it without locks.
class BoundsTable {
 public:
  struct Bounds {
    int lower = -1;
    int upper = 1;

    static Bounds of(int goal, bool is_reached) {
      return is_reached ? Bounds{goal, 1} : Bounds{-1, goal - 1};
    }
  };

  struct Key {
    std::uint64_t bits = 0;
    /// A second hash, for a position that does not fit `bits`. It moves the entry to another
    /// bucket, so a lookup meets a false match only about once in 10^15.
    std::uint64_t salt = 0;
  };

  /// It takes at most `bytes`, but at least 32 KB.
  explicit BoundsTable(std::size_t bytes)
      : buckets_(std::bit_floor(std::max(bytes / sizeof(Bucket), std::size_t{1} << kDataBits))),
        bucket_shift_(64 - std::countr_zero(buckets_.size())) {}

  void prefetch(Key key) const { __builtin_prefetch(&buckets_[bucket_of(key)]); }

  Bounds find(Key key) const {
    std::uint64_t found = 0;
    for (const Entry& shared : buckets_[bucket_of(key)].entries) {
      const std::uint64_t entry = shared.load(std::memory_order_relaxed);
      found |= holds(entry, key) ? entry : 0;
    }
    return {std::popcount(found & kLowerBits) - 1, 1 - std::popcount(found & kUpperBits)};
  }

  /// Adds to what is known of a position. If there is no room, it replaces the entry that took the
  /// fewest `nodes` to prove.
  void add(Key key, Bounds bounds, std::uint64_t nodes) {
    std::uint64_t known = first_bits(bounds.lower + 1) | first_bits(1 - bounds.upper) << 2;
    auto effort = static_cast<std::uint64_t>(std::bit_width(nodes)) << kEffortShift & kEffortBits;
    auto& entries = buckets_[bucket_of(key)].entries;
    Entry* place = entries.data();
    std::uint64_t least_effort = kEffortBits;
    for (Entry& shared : entries) {
      const std::uint64_t entry = shared.load(std::memory_order_relaxed);
      if (holds(entry, key)) {
        place = &shared;
        known |= entry & (kLowerBits | kUpperBits);
        effort = std::max(effort, entry & kEffortBits);
        break;
      }
      if ((entry & kEffortBits) < least_effort) place = &shared;
      least_effort = std::min(least_effort, entry & kEffortBits);
    }
    place->store(hash_of(key) << kDataBits | effort | known, std::memory_order_relaxed);
  }

 private:
  /// An entry's low bits. Each bound is a count of set bits, so that zero says nothing and `|`
  /// joins two entries.
  static constexpr std::uint64_t kLowerBits = 0b0011;
  static constexpr std::uint64_t kUpperBits = 0b1100;
  static constexpr int kEffortShift = 4;
  static constexpr int kDataBits = 10;
  static constexpr std::uint64_t kEffortBits = first_bits(kDataBits) & ~first_bits(kEffortShift);

  using Entry = std::atomic<std::uint64_t>;
  struct alignas(32) Bucket {
    std::array<Entry, 4> entries;
  };

  static std::uint64_t hash_of(Key key) { return (key.bits ^ (key.bits >> 29)) * kGoldenRatio; }
  static bool holds(std::uint64_t entry, Key key) {
    return (entry ^ (hash_of(key) << kDataBits)) < cell_bit(kDataBits);
  }
  std::size_t bucket_of(Key key) const { return (hash_of(key) ^ key.salt) >> bucket_shift_; }

  ZeroedArray<Bucket> buckets_;
  int bucket_shift_;
};

}  // namespace orbital
