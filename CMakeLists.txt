cmake_minimum_required(VERSION 3.25)
project(Orbital VERSION 0.1.0 LANGUAGES CXX)

option(ORBITAL_TESTS "Build the tests and micro-benchmarks" ON)
option(ORBITAL_WERROR "Treat compiler warnings as errors" OFF)
set(ORBITAL_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

include(cmake/Compiler.cmake)
include(cmake/Dependencies.cmake)

add_subdirectory(core)
add_subdirectory(search)

if(ORBITAL_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
