file(GLOB sources CONFIGURE_DEPENDS *.cpp)
file(GLOB scripts CONFIGURE_DEPENDS orbital/*.py orbital/*.pyi orbital/py.typed)
set(built ${PROJECT_BINARY_DIR}/python)

Python_add_library(orbital_python MODULE WITH_SOABI ${sources})
target_link_libraries(orbital_python
  PRIVATE orbital_library pybind11::headers fmt::fmt nlohmann_json::nlohmann_json)
target_compile_options(orbital_python PRIVATE ${cold_code} -fvisibility=hidden)
set_source_files_properties(observation.cpp PROPERTIES COMPILE_OPTIONS -O2)
target_compile_definitions(orbital_python PRIVATE
  ORBITAL_VERSION="${PROJECT_VERSION}" ORBITAL_TORCH_VERSION="${Torch_VERSION}")

file(MAKE_DIRECTORY ${built}/orbital)
foreach(script IN LISTS scripts)
  cmake_path(GET script FILENAME name)
  file(CREATE_LINK ${script} ${built}/orbital/${name} SYMBOLIC)
endforeach()

if(SKBUILD)
  set(site .)
elseif(Python_EXECUTABLE MATCHES "^/usr/bin/" AND EXISTS /etc/debian_version)
  set(site lib/python3/dist-packages)
else()
  set(site lib/python${Python_VERSION_MAJOR}.${Python_VERSION_MINOR}/site-packages)
endif()
file(RELATIVE_PATH to_libraries /${site}/orbital /${CMAKE_INSTALL_LIBDIR})
set_target_properties(orbital_python PROPERTIES
  OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${built}/orbital INSTALL_RPATH $ORIGIN/${to_libraries})
install(TARGETS orbital_python LIBRARY DESTINATION ${site}/orbital)

# A script that starts the Python that the module was built for, with FOLDER, seen from the script,
# on its path.
function(orbital_python_launcher script folder)
  file(GENERATE OUTPUT ${script} CONTENT "#!/bin/sh
export PYTHONPATH=\"$(dirname \"$(readlink -f \"$0\")\")/${folder}\${PYTHONPATH:+:$PYTHONPATH}\"
exec '${Python_EXECUTABLE}' \"$@\"
" FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ
                   WORLD_EXECUTE)
endfunction()

orbital_python_launcher(${built}/python .)
if(NOT SKBUILD)
  install(FILES ${scripts} DESTINATION ${site}/orbital)
  orbital_python_launcher(${CMAKE_CURRENT_BINARY_DIR}/orbital-python ../${site})
  install(PROGRAMS ${CMAKE_CURRENT_BINARY_DIR}/orbital-python TYPE BIN)
endif()
