#pragma once

#include "core/support/files.hpp"
#include "core/support/parallel.hpp"
#include "core/support/text.hpp"

namespace orbital {

/// These limits cover all copies of one player together.
struct Resources {
  std::string device = "cpu";
  std::size_t memory_bytes = 256 * kMegabyte;
  /// This many copies search at once, each with a tree of its own.
  int copies = 1;

  std::size_t memory_each() const { return memory_bytes / copies; }
};

/// These limits cover a whole job.
struct Compute {
  static constexpr IntegerRange kSeeds{0, INT64_MAX};
  static constexpr IntegerRange kThreads{1, 1024};
  static constexpr IntegerRange kMegabytes{1, 1'048'576};

  std::optional<std::int64_t> given_seed{};
  int threads = available_threads();
  std::string device = "cpu";
  std::int64_t memory_mb = 1024;

  std::uint64_t seed() const { return given_seed.value_or(1); }

  /// Divides the memory among `players`, each of which has `copies` that search at once.
  Resources resources(int copies, std::size_t players = 1) const {
    // Some memory is kept for the program itself, so that the whole process stays within the limit.
    const std::size_t all = memory_mb * kMegabyte;
    return {device, (all - std::min(all / 2, 24 * kMegabyte)) / players, copies};
  }
  /// Returns the resources of a player that has a copy on every thread.
  Resources on_every_thread(std::size_t players = 1) const { return resources(threads, players); }
};

}  // namespace orbital
