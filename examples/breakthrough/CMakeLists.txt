cmake_minimum_required(VERSION 3.25)
project(Breakthrough LANGUAGES CXX)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)  # The rules run millions of times a second.
endif()

find_package(Orbital REQUIRED)
add_executable(breakthrough breakthrough.cpp)
target_link_libraries(breakthrough PRIVATE Orbital::orbital)
