include(CMakePackageConfigHelpers)

# A game's author may use an older compiler than Orbital was built with, so the package names the
# C++ library that came with Orbital's compiler, where that is not the system's.
cmake_path(GET CMAKE_CXX_COMPILER PARENT_PATH compiler_folder)
cmake_path(SET cxx_library NORMALIZE ${compiler_folder}/../lib/libstdc++.so.6)
if(EXISTS ${cxx_library})
  target_link_libraries(orbital_library INTERFACE $<INSTALL_INTERFACE:${cxx_library}>)
endif()

set(manual ${CMAKE_INSTALL_DATAROOTDIR}/doc/orbital)
install(FILES README.md CHANGELOG.md CONTRIBUTING.md LICENSE DESTINATION ${manual})
install(FILES models/README.md DESTINATION ${manual}/models)
install(DIRECTORY docs examples DESTINATION ${manual})

set(headers ${CMAKE_INSTALL_INCLUDEDIR}/orbital)
set_target_properties(orbital_library PROPERTIES EXPORT_NAME orbital)
install(TARGETS orbital_library EXPORT OrbitalTargets INCLUDES DESTINATION ${headers})
install(TARGETS orbital)
install(TARGETS ${orbital_modules} LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR})

install(FILES tools/orbital.hpp DESTINATION ${headers})
foreach(header IN LISTS public_headers)
  cmake_path(GET header PARENT_PATH folder)
  install(FILES ${header} DESTINATION ${headers}/${folder})
endforeach()

set(package ${CMAKE_INSTALL_LIBDIR}/cmake/Orbital)
install(EXPORT OrbitalTargets NAMESPACE Orbital:: FILE OrbitalConfig.cmake DESTINATION ${package})
# A game's source that compiled with one release compiles with every later one of its major version.
write_basic_package_version_file(OrbitalConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/OrbitalConfigVersion.cmake DESTINATION ${package})
