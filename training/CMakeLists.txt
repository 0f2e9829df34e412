orbital_folder(training EXCLUDE "/mpi/")
orbital_embed(orbital_training configs/*.yaml suites/*.jsonl models/*.safetensors
  training/report/*.css)
target_link_libraries(orbital_training
  PUBLIC orbital_core orbital_search orbital_nn
  PRIVATE Eigen3::Eigen yaml-cpp::yaml-cpp plain::zstd)
set_source_files_properties(cluster/link.cpp PROPERTIES
  COMPILE_DEFINITIONS ORBITAL_HAS_MPI=$<IF:$<TARGET_EXISTS:orbital_mpi>,true,false>)

# Loaded only under mpirun: see cluster/link.hpp.
if(MPI_FOUND AND NOT SKBUILD)
  add_library(orbital_mpi MODULE cluster/mpi/link.cpp)
  target_link_libraries(orbital_mpi PRIVATE orbital_library MPI::MPI_CXX)
  install(TARGETS orbital_mpi LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR})
  # Ranks must be started by the MPI that they link, and conda-forge's is not on the PATH.
  set(launcher ${PROJECT_BINARY_DIR}/orbital-mpirun)
  file(GENERATE OUTPUT ${launcher} CONTENT "#!/bin/sh\nexec '${MPIEXEC_EXECUTABLE}' \"$@\"\n"
       FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ
                        WORLD_EXECUTE)
  install(PROGRAMS ${launcher} TYPE BIN)
endif()
