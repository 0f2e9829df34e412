orbital_folder(core)
target_link_libraries(orbital_core
  PUBLIC fmt::fmt nlohmann_json::nlohmann_json Threads::Threads
  PRIVATE TBB::tbb Iconv::Iconv plain::xxhash ${CMAKE_DL_LIBS})

# Each game is written to stand alone, as a plugin does.
file(GLOB games games/*.cpp)
set_source_files_properties(${games} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# Bitboards of a few words are quicker in plain registers.
set_source_files_properties(games/go.cpp PROPERTIES COMPILE_OPTIONS -fno-tree-vectorize)
