#pragma once

#include <cstddef>
#include <new>

#include <sys/mman.h>

namespace orbital {

/// Zeroed, page-aligned memory that costs nothing until it is touched, so that a generous limit for
/// a tree or a cache is free to ask for.
class LazyBuffer {
 public:
  explicit LazyBuffer(std::size_t bytes)
      : bytes_(bytes),
        data_(::mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0)) {
    if (data_ == MAP_FAILED) throw std::bad_alloc();
  }
  LazyBuffer(const LazyBuffer&) = delete;
  LazyBuffer& operator=(const LazyBuffer&) = delete;
  ~LazyBuffer() { ::munmap(data_, bytes_); }

  /// For memory that is used all over: fewer page faults and address misses, where the system can.
  void prefer_huge_pages() { ::madvise(data_, bytes_, MADV_HUGEPAGE); }

  template <class Item>
  Item* as() const {
    return static_cast<Item*>(data_);
  }

 private:
  std::size_t bytes_;
  void* data_;
};

}  // namespace orbital
