# Only these folders run millions of times a second.
orbital_folder(training_hot EXCLUDE "^(arena|cluster|config|loop|players|report|run|study)/|^[^/]*$")
target_link_libraries(orbital_training_hot PUBLIC orbital_core PRIVATE plain::zstd)

orbital_folder(training EXCLUDE "/mpi/|^(selfplay|data)/")
target_compile_options(orbital_training PRIVATE ${cold_code})
set_source_files_properties(arena/ratings.cpp PROPERTIES COMPILE_OPTIONS -O2)
orbital_embed(orbital_training configs/*.yaml suites/*.jsonl models/*.safetensors
  training/report/*.css)
target_link_libraries(orbital_training
  PUBLIC orbital_core orbital_search orbital_nn
  PRIVATE Eigen3::Eigen yaml-cpp::yaml-cpp)
target_compile_definitions(orbital_training PRIVATE
  ORBITAL_HAS_MPI=$<IF:$<TARGET_EXISTS:orbital_mpi>,true,false>)

set(stamp ${CMAKE_CURRENT_BINARY_DIR}/build_stamp.cpp)
add_custom_target(orbital_build_stamp BYPRODUCTS ${stamp} COMMENT "Reading the commit" VERBATIM
  COMMAND ${CMAKE_COMMAND} -DCHECKOUT=${PROJECT_SOURCE_DIR} -DVERSION=${PROJECT_VERSION}
          -DOUTPUT=${stamp} -P ${PROJECT_SOURCE_DIR}/cmake/BuildStamp.cmake)
target_sources(orbital_training PRIVATE ${stamp})
set_source_files_properties(${stamp} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
add_dependencies(orbital_training orbital_build_stamp)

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
