# The int8 path alone, for a cross-compiler: it needs only the headers of Orbital's libraries.
cmake_minimum_required(VERSION 3.25)
project(KernelBits LANGUAGES CXX)

set(LIBRARY_HEADERS "" CACHE PATH "Where Eigen, fmt, nlohmann-json and xxHash have their headers")
set(ORBITAL_WERROR ON)
cmake_path(SET root NORMALIZE ${PROJECT_SOURCE_DIR}/../..)
include(${root}/cmake/Compiler.cmake)
include(${root}/nn/inference/int8/Kernels.cmake)

file(GLOB sources CONFIGURE_DEPENDS ${root}/core/*.cpp ${root}/core/games/*.cpp
     ${root}/core/support/*.cpp ${root}/nn/*.cpp ${root}/nn/inference/int8/*.cpp)
list(FILTER sources EXCLUDE REGEX "${foreign_kernels}|support/(parallel|child_process)")
add_executable(kernel_bits kernel_bits.cpp ${sources})
target_include_directories(kernel_bits PRIVATE ${root})
target_include_directories(kernel_bits SYSTEM PRIVATE ${LIBRARY_HEADERS}/eigen3)
target_compile_definitions(kernel_bits PRIVATE FMT_HEADER_ONLY XXH_INLINE_ALL ORBITAL_HAS_ONNX_RUNTIME=false)
target_compile_options(kernel_bits PRIVATE -idirafter ${LIBRARY_HEADERS} -Wno-psabi)
# Unused functions are dropped, since some would need ICU for Arm.
target_compile_options(kernel_bits PRIVATE -ffunction-sections)
target_link_options(kernel_bits PRIVATE LINKER:--gc-sections)
# The kernels are built as they are shipped, and the rest quickly.
list(FILTER sources EXCLUDE REGEX "int8/")
set_source_files_properties(kernel_bits.cpp ${sources} PROPERTIES COMPILE_OPTIONS -O0)
