#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <thread>

namespace orbital {

/// What threads write often is kept this far from what they only read.
inline constexpr std::size_t kCacheLine = 64;

/// This one-byte lock suits sections of under a microsecond. It is plain data, unlocked when zero,
/// so it can live in zeroed memory and move with its node.
class SpinLock {
 public:
  void lock() {
    const std::atomic_ref held(held_);
    while (held.exchange(1, std::memory_order_acquire) != 0) {
      for (int spins = 0; held.load(std::memory_order_relaxed) != 0; ++spins) {
        // The holder may have lost its core.
        if (spins > 4096) std::this_thread::yield();
      }
    }
  }
  void unlock() { std::atomic_ref(held_).store(0, std::memory_order_release); }

 private:
  std::uint8_t held_ = 0;
};

}  // namespace orbital
