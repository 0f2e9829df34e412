orbital_folder(training)
orbital_embed(orbital_training configs/*.yaml suites/*.jsonl)
target_link_libraries(orbital_training
  PUBLIC orbital_core orbital_search orbital_nn
  PRIVATE Eigen3::Eigen yaml-cpp::yaml-cpp plain::zstd)
