#pragma once

#include <cstdint>

namespace orbital {

/// One rank's part of numbered jobs: they are dealt out in turn.
struct RankShare {
  int rank = 0;
  int ranks = 1;

  bool holds(std::int64_t job) const { return job % ranks == rank; }
  std::int64_t count_of(std::int64_t jobs) const { return (jobs - rank + ranks - 1) / ranks; }
  /// The number of this rank's job `index`, among all jobs.
  std::int64_t job(std::int64_t index) const { return index * ranks + rank; }
};

}  // namespace orbital
