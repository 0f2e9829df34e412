#pragma once

#include <cmath>
#include <cstdint>
#include <span>
#include <utility>

#include "core/support/scramble.hpp"

namespace orbital {

/// Derives a seed from the user's seed and the `parts` that identify one purpose, so that no result
/// depends on which thread does the work, or in which order.
template <class... Parts>
constexpr std::uint64_t derive_seed(std::uint64_t seed, Parts... parts) {
  ((seed = scramble(scramble(seed + kGoldenRatio) + static_cast<std::uint64_t>(parts))), ...);
  return seed;
}

/// This generator has its own samplers, since those of `std` differ between libraries.
class Random {
 public:
  explicit Random(std::uint64_t seed = 0) : state_(scramble(seed)) {}

  std::uint64_t bits() { return scramble(state_ += kGoldenRatio); }
  /// Returns a number from 0 to `count - 1`.
  int below(std::int64_t count) { return static_cast<int>(((bits() >> 32) * count) >> 32); }
  /// Returns a number strictly between 0 and 1.
  double uniform() { return (static_cast<double>(bits() >> 12) + 0.5) * 0x1p-52; }
  bool chance(double probability) { return uniform() < probability; }
  float gumbel() { return static_cast<float>(-std::log(-std::log(uniform()))); }

  template <class List>
  auto pick(const List& list) {
    return list[below(list.size())];
  }

  /// Draws an index with a probability in proportion to its weight.
  int weighted(std::span<const float> weights) {
    double total = 0;
    for (const float weight : weights) total += weight;
    double left = uniform() * total;
    int last_possible = 0;
    for (int i = 0; i < std::ssize(weights) && left > 0; ++i) {
      if (weights[i] > 0) last_possible = i;
      left -= weights[i];
    }
    return last_possible;
  }

  template <class List>
  void shuffle(List& list) {
    for (auto count = std::ssize(list); count > 1; --count) {
      std::swap(list[count - 1], list[below(count)]);
    }
  }

 private:
  std::uint64_t state_;
};

}  // namespace orbital
