#include "training/cluster/link.hpp"

#include <cstdlib>

#include <fmt/format.h>

#include "core/support/input_error.hpp"
#include "core/support/module.hpp"
#include "core/support/text.hpp"

namespace orbital {
namespace {

constexpr bool kHasMpi = ORBITAL_HAS_MPI;

bool is_set(const char* variable) { return std::getenv(variable) != nullptr; }

[[noreturn]] void refuse_lone_task(int tasks) {
  throw InputError(
      fmt::format("{} tasks were started, but MPI does not join them, so each would train alone\n"
                  "start them with mpirun or `srun --mpi=pmix`; for runs of their own, unset "
                  "SLURM_STEP_NUM_TASKS and PMI_SIZE",
                  tasks));
}

}  // namespace

int launched_tasks() {
  // Under mpirun, Slurm's count is that of its daemons.
  for (const char* name : {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"}) {
    if (const char* size = std::getenv(name))
      return static_cast<int>(parse_integer(size).value_or(1));
  }
  return 1;
}

std::unique_ptr<Link> join_mpi_job() {
  const int tasks = launched_tasks();
  // PMIx gives only the rank.
  const bool has_launcher = is_set("OMPI_COMM_WORLD_SIZE") || is_set("PMI_SIZE");
  if (tasks <= 1 && (has_launcher || !is_set("PMIX_RANK"))) return nullptr;
  if (!has_launcher && !is_set("PMIX_RANK")) refuse_lone_task(tasks);
  if (!kHasMpi) {
    throw InputError(
        "this Orbital is built without MPI\n"
        "install Open MPI and build again, or train without mpirun");
  }
  // Open MPI's plug-ins look for its symbols in the process.
  std::unique_ptr<Link> link =
      module_value<MakeLink>("mpi", "orbital_link", ModuleSymbols::Shared)();
  if (link->share().ranks < tasks) {
    link->close();
    refuse_lone_task(tasks);
  }
  return link;
}

}  // namespace orbital
