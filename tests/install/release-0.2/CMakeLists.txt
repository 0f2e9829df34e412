cmake_minimum_required(VERSION 3.25)
project(Release LANGUAGES CXX)

find_package(Orbital 0.2 REQUIRED)

add_executable(claim claim.cpp)
target_link_libraries(claim PRIVATE Orbital::orbital)

add_library(claim_plugin MODULE claim.cpp)
target_link_libraries(claim_plugin PRIVATE Orbital::orbital)
