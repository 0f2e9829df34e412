#pragma once

#include <cstddef>
#include <new>

#include <sys/mman.h>

namespace orbital {

/// Huge pages suit memory that is read all over; small ones, memory of which little may be used.
enum class Pages { Small, Huge };

/// A large array that starts as zero bytes and takes memory only where it is touched, so that a
/// generous limit for a tree or a cache is free to ask for.
template <class Item>
class ZeroedArray {
 public:
  explicit ZeroedArray(std::size_t size, Pages pages = Pages::Huge) : size_(size) {
    void* memory = ::mmap(nullptr, bytes(), PROT_READ | PROT_WRITE,
                          MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED) throw std::bad_alloc();
    if (pages == Pages::Huge) ::madvise(memory, bytes(), MADV_HUGEPAGE);
    items_ = static_cast<Item*>(memory);
  }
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
