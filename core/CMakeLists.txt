orbital_folder(core)
orbital_embed(orbital_core tools/orbital.hpp ${public_headers})
target_link_libraries(orbital_core
  PUBLIC fmt::fmt nlohmann_json::nlohmann_json Threads::Threads
  PRIVATE TBB::tbb ICU::uc plain::xxhash ${CMAKE_DL_LIBS})
string(COMPARE EQUAL "${ORBITAL_SANITIZE}" thread sanitizes_threads)
target_compile_definitions(orbital_core PRIVATE
  ORBITAL_COMPILER="${CMAKE_CXX_COMPILER}" ORBITAL_VERSION="${PROJECT_VERSION}"
  ORBITAL_SANITIZES_THREADS=${sanitizes_threads})

# Only these sources run millions of times a second. Each is compiled alone, as a game's plugin is.
target_compile_options(orbital_core PRIVATE -O1)
file(GLOB games games/*.cpp)
set_source_files_properties(${games} state.cpp symmetry.cpp PROPERTIES COMPILE_OPTIONS -O3)
# Bitboards of a few words are quicker in plain registers.
set_property(SOURCE games/go.cpp APPEND PROPERTY COMPILE_OPTIONS -fno-tree-vectorize)
