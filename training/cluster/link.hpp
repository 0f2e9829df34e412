#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "core/support/rank_share.hpp"

namespace orbital {

/// Carries messages between the processes of one job. A process that waits for one sleeps.
class Link {
 public:
  virtual ~Link() = default;

  virtual RankShare share() const = 0;
  virtual void send(int rank, std::string_view bytes) = 0;
  virtual std::string receive(int rank) = 0;
  /// All ranks must call `broadcast` and `sum` together. `broadcast` returns rank 0's bytes.
  virtual std::string broadcast(std::string bytes) = 0;
  virtual void sum(std::span<std::int32_t> numbers) = 0;
  /// Parts from the other ranks in good order, after which a new link can join them. A process
  /// that exits without this ends the whole job.
  virtual void close() = 0;
};

using MakeLink = std::unique_ptr<Link> (*)();

/// Returns how many copies of this process `mpirun` or `srun` says that it started.
int launched_tasks();

/// Joins the other ranks if `mpirun` or `srun` started several, and else returns null without
/// loading MPI. Throws an InputError if MPI does not join them all.
std::unique_ptr<Link> join_mpi_job();

}  // namespace orbital
