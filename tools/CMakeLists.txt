orbital_folder(tools EXCLUDE "^main\\.cpp$|^python/")
orbital_embed(orbital_tools tools/web/page/*)
target_link_libraries(orbital_tools PUBLIC orbital_training PRIVATE CLI11::CLI11 plain::httplib)
target_compile_definitions(orbital_tools PRIVATE ORBITAL_VERSION="${PROJECT_VERSION}")
# Only the benchmarks are hot, and JSON and CLI11 are slow to optimise.
target_compile_options(orbital_tools PRIVATE -O1)
set_source_files_properties(bench/benchmark.cpp PROPERTIES COMPILE_OPTIONS -O2)

add_executable(orbital main.cpp)
target_link_libraries(orbital PRIVATE orbital_library)
add_dependencies(orbital orbital_torch orbital_onnx)
if(TARGET orbital_mpi)
  add_dependencies(orbital orbital_mpi)
endif()

if(pybind11_FOUND)
  add_subdirectory(python)
  add_dependencies(orbital orbital_python)
endif()
