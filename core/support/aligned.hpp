#pragma once

#include <new>
#include <vector>

namespace orbital {

/// Starts on a cache line, so that no vector load straddles two.
template <class Item>
struct LineAllocator {
  using value_type = Item;
  static constexpr std::align_val_t kLine{64};

  LineAllocator() = default;
  template <class Other>
  explicit LineAllocator(const LineAllocator<Other>& /*other*/) {}

  Item* allocate(std::size_t count) {
    return static_cast<Item*>(::operator new(count * sizeof(Item), kLine));
  }
  void deallocate(Item* items, std::size_t /*count*/) { ::operator delete(items, kLine); }
  bool operator==(const LineAllocator&) const = default;
};

template <class Item>
using Aligned = std::vector<Item, LineAllocator<Item>>;

}  // namespace orbital
