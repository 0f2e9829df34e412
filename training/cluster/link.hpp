#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "core/support/rank_share.hpp"

namespace orbital {

/// Messages between the processes of one job. A process that waits on it sleeps.
class Link {
 public:
  virtual ~Link() = default;

  virtual RankShare share() const = 0;
  virtual void send(int rank, std::string_view bytes) = 0;
  virtual std::string receive(int rank) = 0;
  /// Every rank calls these two together. The first gives all of them rank 0's bytes.
  virtual std::string broadcast(std::string bytes) = 0;
  virtual void sum(std::span<std::int32_t> numbers) = 0;
  /// Parts from the other ranks in good order, after which a new link can join them. A process
  /// that exits without this ends the whole job.
  virtual void close() = 0;
};

using MakeLink = std::unique_ptr<Link> (*)();

/// How many copies of this process `mpirun` or `srun` says that it started.
int launched_tasks();

/// The link to the other ranks if `mpirun` or `srun` started this process as one of several, and
/// else null, with nothing of MPI loaded. Throws an InputError if MPI does not join them all.
std::unique_ptr<Link> join_mpi_job();

}  // namespace orbital
