find_package(GTest REQUIRED)
include(GoogleTest)

# The test program NAME, of every `*_test.cpp` under FOLDER, linked with the remaining arguments.
function(orbital_tests name folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*_test.cpp)
  add_executable(${name} ${sources})
  target_link_libraries(${name} PRIVATE ${ARGN} GTest::gmock GTest::gtest_main)
  target_compile_definitions(${name} PRIVATE ORBITAL_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_compile_options(${name} PRIVATE -O1)
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
endfunction()

orbital_tests(core_tests core orbital_core)
orbital_tests(search_tests search orbital_core orbital_search)
