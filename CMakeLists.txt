cmake_minimum_required(VERSION 3.25)
project(Orbital VERSION 0.3.0 LANGUAGES CXX)

option(ORBITAL_TESTS "Build the tests" ON)
option(ORBITAL_WERROR "Treat compiler warnings as errors" "$ENV{ORBITAL_WERROR}")
set(ORBITAL_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

include(GNUInstallDirs)
set(CMAKE_INSTALL_RPATH "$ORIGIN;$ORIGIN/../${CMAKE_INSTALL_LIBDIR}")
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)

include(cmake/Compiler.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Embed.cmake)

# Only what a game's author needs, with tools/orbital.hpp. These have to keep working in later
# releases.
set(public_headers
  core/basics.hpp core/bits.hpp core/earlier_boards.hpp core/encoding.hpp
  core/game.hpp core/game_rules.hpp core/history.hpp core/options.hpp core/position_text.hpp core/presentation.hpp
  core/symmetry.hpp
  core/wide_bits.hpp core/support/input_error.hpp core/support/scramble.hpp tools/program.hpp)

add_subdirectory(core)
add_subdirectory(search)
add_subdirectory(nn)
add_subdirectory(training)
add_subdirectory(tools)

# One shared library holds every folder. So a game's author links one file, and needs none of
# Orbital's own dependencies.
add_library(orbital_library SHARED)
target_link_libraries(orbital_library
  PRIVATE orbital_core orbital_search orbital_solver orbital_nn orbital_training_hot orbital_training
          orbital_tools)
target_include_directories(orbital_library INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
target_compile_features(orbital_library INTERFACE cxx_std_20)
target_link_options(orbital_library PRIVATE LINKER:-Bsymbolic-functions)
# Raise SOVERSION, and the number in ORBITAL_GAME, when an installed header changes so that a game
# has to be compiled again.
set_target_properties(orbital_library PROPERTIES OUTPUT_NAME orbital SOVERSION 2)

if(SKBUILD)
  # A wheel holds the package, with the libraries inside it. It uses the PyTorch beside it, in
  # whichever environment that is.
  set_target_properties(orbital_torch PROPERTIES INSTALL_RPATH "$ORIGIN;$ORIGIN/../../torch/lib")
  install(TARGETS orbital_library ${orbital_modules}
          LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR} NAMELINK_SKIP)
else()
  include(cmake/Install.cmake)
  include(cmake/StartingPoints.cmake)
  include(cmake/Package.cmake)
endif()

if(ORBITAL_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
