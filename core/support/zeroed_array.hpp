#pragma once

#include <cstddef>

#include <sys/mman.h>

#include "core/support/machine.hpp"

namespace orbital {

/// Huge pages suit memory that is read all over, and small pages memory that is mostly unused.
enum class Pages { Small, Huge };

/// The array starts as zero bytes and takes memory only where it is touched, so a generous limit
/// for a tree or a cache costs nothing.
template <class Item>
class ZeroedArray {
 public:
  explicit ZeroedArray(std::size_t size, Pages pages = Pages::Huge)
      : size_(size), items_(static_cast<Item*>(map_zeroed(bytes(), pages == Pages::Huge))) {}
  ZeroedArray(const ZeroedArray&) = delete;
  ZeroedArray& operator=(const ZeroedArray&) = delete;
  ~ZeroedArray() { ::munmap(items_, bytes()); }

  std::size_t size() const { return size_; }
  Item& operator[](std::size_t index) { return items_[index]; }
  const Item& operator[](std::size_t index) const { return items_[index]; }

 private:
  std::size_t bytes() const { return size_ * sizeof(Item); }

  std::size_t size_;
  Item* items_;
};

}  // namespace orbital
