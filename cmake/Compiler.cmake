set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

find_program(CCACHE_PROGRAM ccache)
if(CCACHE_PROGRAM AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  # With a base folder, other checkouts of the same code share the cache.
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE_PROGRAM} base_dir=${PROJECT_SOURCE_DIR})
  execute_process(COMMAND ${CMAKE_CXX_COMPILER_LAUNCHER} ${CMAKE_CXX_COMPILER} --version
                  RESULT_VARIABLE ccache_refused OUTPUT_QUIET ERROR_QUIET)
  if(ccache_refused)
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE_PROGRAM})  # Before 4.8 it takes no settings there.
  endif()
endif()

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -fno-semantic-interposition)
# A fused multiply-add rounds differently, and the int8 kernels must agree to the bit.
add_compile_options(-ffp-contract=off)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  add_compile_options(-mpopcnt)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  add_compile_options(-Wno-restrict)  # It misfires inside GCC 12's own std::string.
endif()
if(ORBITAL_WERROR)
  add_compile_options(-Werror)
endif()
# Code that runs seldom, and mostly handles JSON, gets this level. It is slow to optimise.
set(cold_code -O1)
if(ORBITAL_SANITIZE)
  set(cold_code -O0)
  add_compile_options(-O1 -g1 -fno-omit-frame-pointer -fsanitize=${ORBITAL_SANITIZE}
                      -fno-sanitize-recover=all)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${ORBITAL_SANITIZE})
endif()

# A target's sources are compiled many at a time. Most of a build goes to the same templates of the
# standard library, JSON and fmt, which are then instantiated once for all of them. Names in
# anonymous namespaces must therefore differ within a target.
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 36)

# The target `orbital_FOLDER`, of every source under this folder that does not match EXCLUDE.
function(orbital_folder name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "EXCLUDE" "")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
  if(ARG_EXCLUDE)
    list(FILTER sources EXCLUDE REGEX ${ARG_EXCLUDE})
  endif()
  add_library(orbital_${name} OBJECT ${sources})
  target_include_directories(orbital_${name} PUBLIC ${PROJECT_SOURCE_DIR})
endfunction()
