cmake_minimum_required(VERSION 3.25)
project(Release LANGUAGES CXX)

find_package(Orbital 1.0 QUIET)
if(Orbital_FOUND)
  message(FATAL_ERROR "another major version must not be accepted")
endif()
find_package(Orbital 0.1 REQUIRED)

add_executable(nim nim.cpp)
target_link_libraries(nim PRIVATE Orbital::orbital)
