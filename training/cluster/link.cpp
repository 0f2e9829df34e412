#include "training/cluster/link.hpp"

#include <cstdlib>

#include "core/error.hpp"
#include "core/module.hpp"
#include "core/text.hpp"

namespace orbital {
namespace {

constexpr bool kHasMpi = ORBITAL_HAS_MPI;

bool is_one_of_several_ranks() {
  // Open MPI's and MPICH's launchers give the job's size. PMIx, as under Slurm, gives only the
  // rank.
  for (const char* name : {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE"}) {
    if (const char* size = std::getenv(name)) return parse_integer(size).value_or(1) > 1;
  }
  return std::getenv("PMIX_RANK") != nullptr;
}

}  // namespace

std::unique_ptr<Link> join_mpi_job() {
  if (!is_one_of_several_ranks()) return nullptr;
  if (!kHasMpi) {
    throw InputError(
        "this Orbital is built without MPI\n"
        "install Open MPI and build again, or train without mpirun");
  }
  // Open MPI's plug-ins look for its symbols in the process.
  return std::unique_ptr<Link>(load_module<Link>("mpi", ModuleSymbols::Shared));
}

}  // namespace orbital
