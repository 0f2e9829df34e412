orbital_folder(core)
target_link_libraries(orbital_core
  PUBLIC fmt::fmt nlohmann_json::nlohmann_json Threads::Threads
  PRIVATE TBB::tbb plain::xxhash ${CMAKE_DL_LIBS})
orbital_embed(orbital_core docs/games/*.md)
