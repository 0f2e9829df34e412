find_package(GTest REQUIRED)
include(GoogleTest)

# The test program NAME, of every `*_test.cpp` under FOLDER.
# OPTIMISATION is -O0 where the library does all the work, since that compiles much sooner.
# BY_SUITE runs each suite in one process, since loading LibTorch takes longer than most tests.
function(orbital_tests name folder optimisation)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*_test.cpp)
  add_executable(${name} ${sources})
  target_link_libraries(${name}
    PRIVATE orbital_library fmt::fmt nlohmann_json::nlohmann_json GTest::gmock GTest::gtest_main)
  # Paths are in a file of their own, so that other checkouts can reuse the compiled tests.
  target_sources(${name} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/paths.cpp)
  set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/paths.cpp
    PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  target_compile_options(${name} PRIVATE ${optimisation})
  if(NOT "BY_SUITE" IN_LIST ARGN)
    gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 900)
    return()
  endif()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${sources})
  foreach(source IN LISTS sources)
    file(STRINGS ${source} lines REGEX "^TEST")
    list(TRANSFORM lines REPLACE "^TEST[_FP]*\\(([A-Za-z0-9]+),.*" "\\1")
    list(APPEND suites ${lines})
  endforeach()
  list(REMOVE_DUPLICATES suites)
  foreach(suite IN LISTS suites)
    add_test(NAME ${suite} COMMAND ${name} --gtest_filter=${suite}.*:*/${suite}.*)
    set_tests_properties(${suite} PROPERTIES TIMEOUT 900 FAIL_REGULAR_EXPRESSION "Running 0 tests"
      SKIP_REGULAR_EXPRESSION "PASSED  . 0 tests.\n.  SKIPPED")
  endforeach()
endfunction()

configure_file(support/paths.cpp.in paths.cpp @ONLY)

orbital_tests(core_tests core ${cold_code})
orbital_tests(search_tests search ${cold_code})
orbital_tests(nn_tests nn ${cold_code} BY_SUITE)
target_compile_options(nn_tests PRIVATE -Wno-psabi)  # One test has wider vectors than the CPU.
orbital_tests(training_tests training -O0 BY_SUITE)
orbital_tests(tools_tests tools -O0)
foreach(tests nn_tests training_tests tools_tests)
  add_dependencies(${tests} orbital)
endforeach()

# The stand-in for a GPU needs hooks that older LibTorch lacks.
if(Torch_VERSION VERSION_GREATER_EQUAL 2.10)
  add_library(stand_in_device SHARED torch/stand_in.cpp)
  target_include_directories(stand_in_device PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(stand_in_device PRIVATE ${TORCH_LIBRARIES})
  target_compile_options(stand_in_device PRIVATE -O0)
  orbital_tests(device_tests device -O0 BY_SUITE)
  target_link_libraries(device_tests PRIVATE stand_in_device)
  add_dependencies(device_tests orbital)
endif()

# ThreadSanitizer runs these, so they must not use LibTorch, whose threads it cannot follow.
orbital_tests(thread_tests threads -O0)

# kernels/arm.sh compares its cross-compiled copy with this one.
add_executable(kernel_bits kernels/kernel_bits.cpp)
target_link_libraries(kernel_bits PRIVATE orbital_library fmt::fmt nlohmann_json::nlohmann_json)

# Only the `fuzz` preset can link the fuzzer. Elsewhere its source is listed for clang-tidy to read.
add_library(fuzzer_entry OBJECT EXCLUDE_FROM_ALL fuzz/fuzzer.cpp)
target_link_libraries(fuzzer_entry PRIVATE orbital_core)
if(ORBITAL_SANITIZE MATCHES fuzzer)
  # Instrumented code is slow to compile, so it takes only what the parsers reach.
  file(GLOB protocols CONFIGURE_DEPENDS ../tools/protocols/*.cpp)
  add_executable(orbital_fuzzer ${protocols})
  target_compile_definitions(orbital_fuzzer PRIVATE ORBITAL_VERSION="fuzzed")
  target_link_libraries(orbital_fuzzer
    PRIVATE fuzzer_entry orbital_core orbital_search orbital_solver orbital_nn orbital_training_hot orbital_training)
  target_link_options(orbital_fuzzer PRIVATE -fsanitize=fuzzer)
  foreach(target orbital_search orbital_solver orbital_nn)
    target_compile_options(${target} PRIVATE -Wno-pass-failed)  # Instrumented loops do not unroll.
  endforeach()
endif()

if(TARGET orbital_python AND ORBITAL_SANITIZE STREQUAL thread)
  # Python itself is not built with the sanitizer, whose library must be the first to load.
  execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=libtsan.so
                  OUTPUT_VARIABLE sanitizer OUTPUT_STRIP_TRAILING_WHITESPACE)
  add_test(NAME Python.calls COMMAND ${Python_EXECUTABLE} -B -m unittest test_players.Functions
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/python)
  set_tests_properties(Python.calls PROPERTIES TIMEOUT 900
    ENVIRONMENT "LD_PRELOAD=${sanitizer};PYTHONPATH=${PROJECT_BINARY_DIR}/python;OPENBLAS_NUM_THREADS=1")
  add_dependencies(thread_tests orbital_python)
elseif(TARGET orbital_python)
  # They share a process, since importing PyTorch takes seconds.
  add_test(NAME Python COMMAND ${PROJECT_BINARY_DIR}/python/python -B -m unittest
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/python)
  set_tests_properties(Python PROPERTIES TIMEOUT 900 COST 100)
endif()
