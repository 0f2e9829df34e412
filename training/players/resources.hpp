#pragma once

#include "core/support/files.hpp"
#include "core/support/parallel.hpp"
#include "core/support/text.hpp"

namespace orbital {

/// What one player may use, over all its copies.
struct Resources {
  std::string device = "cpu";
  std::size_t memory_bytes = 256 * kMegabyte;
  /// How many copies of it search at once, each with a tree of its own.
  int copies = 1;

  std::size_t memory_each() const { return memory_bytes / copies; }
};

/// What a whole job may use.
struct Compute {
  static constexpr IntegerRange kSeeds{0, INT64_MAX};
  static constexpr IntegerRange kThreads{1, 1024};
  static constexpr IntegerRange kMegabytes{1, 1'048'576};

  std::optional<std::int64_t> given_seed{};
  int threads = available_threads();
  std::string device = "cpu";
  std::int64_t memory_mb = 1024;

  std::uint64_t seed() const { return given_seed.value_or(1); }

  /// The share of one of so many `players`, of which `copies` search at once.
  Resources resources(int copies, std::size_t players = 1) const {
    // Some is held back for the program itself, so that the whole process stays within the limit.
    const std::size_t all = memory_mb * kMegabyte;
    return {device, (all - std::min(all / 2, 24 * kMegabyte)) / players, copies};
  }
  /// The same for a player that has a copy on every thread.
  Resources on_every_thread(std::size_t players = 1) const { return resources(threads, players); }
};

}  // namespace orbital
