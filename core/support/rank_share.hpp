#pragma once

#include <cstdint>

namespace orbital {

/// Numbered jobs are dealt out in turn to the ranks, which are the processes of an MPI job.
struct RankShare {
  int rank = 0;
  int ranks = 1;

  bool holds(std::int64_t job) const { return job % ranks == rank; }
  std::int64_t count_of(std::int64_t jobs) const { return (jobs - rank + ranks - 1) / ranks; }
  /// Returns the number that this rank's job `index` has among all jobs.
  std::int64_t job(std::int64_t index) const { return index * ranks + rank; }
};

}  // namespace orbital
