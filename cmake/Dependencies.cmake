# Notes that a dependency is missing unless the variable FOUND is true, with its packages in Debian
# and in conda-forge. All are named at once, before the build stops.
macro(orbital_need found debian conda)
  if(NOT ${found})
    list(APPEND missing_in_debian ${debian})
    list(APPEND missing_in_conda ${conda})
  endif()
endmacro()

macro(orbital_need_package name debian conda)
  find_package(${name} ${ARGN} QUIET)
  orbital_need(${name}_FOUND "${debian}" "${conda}")
endmacro()

include(${CMAKE_CURRENT_LIST_DIR}/LibTorch.cmake)
orbital_need(Torch_FOUND libtorch-dev libtorch)
find_package(Threads REQUIRED)
orbital_need_package(ICU libicu-dev icu COMPONENTS uc)
orbital_need_package(fmt libfmt-dev fmt)
orbital_need_package(nlohmann_json nlohmann-json3-dev nlohmann_json 3.11)
orbital_need_package(TBB libtbb-dev tbb-devel)
orbital_need_package(Eigen3 libeigen3-dev eigen NO_MODULE)
orbital_need_package(yaml-cpp libyaml-cpp-dev yaml-cpp)
orbital_need_package(CLI11 libcli11-dev cli11)

find_package(Protobuf CONFIG QUIET)
if(NOT Protobuf_FOUND)
  orbital_need_package(Protobuf "libprotobuf-dev;protobuf-compiler" libprotobuf)
endif()

# Not every distribution ships these with a CMake package.
foreach(name xxhash zstd)
  find_path(${name}_INCLUDE_DIR ${name}.h)
  find_library(${name}_LIBRARY ${name})
  orbital_need(${name}_INCLUDE_DIR lib${name}-dev ${name})
endforeach()
find_file(HTTPLIB_HEADER httplib.h)
orbital_need(HTTPLIB_HEADER "libcpp-httplib-dev;pkgconf" cpp-httplib)

# The Python module is optional, except in a wheel.
find_package(Python 3.11 COMPONENTS Interpreter Development.Module)
if(Python_FOUND)
  find_package(pybind11 2.10 CONFIG)
endif()
if(SKBUILD)
  orbital_need(pybind11_FOUND "python3-dev;pybind11-dev" pybind11)
endif()

if(missing_in_debian)
  list(JOIN missing_in_debian " " debian)
  list(JOIN missing_in_conda " " conda)
  if(NOT Torch_FOUND AND SKBUILD)
    set(from_pip "For LibTorch, `pip install torch` into this environment is enough.")
  endif()
  message(FATAL_ERROR "Orbital needs libraries that are missing. Install them with one of\n"
    "  sudo apt install ${debian}\n"
    "  conda install -c conda-forge ${conda}\n"
    "or put the folder that holds them on CMAKE_PREFIX_PATH. ${from_pip}")
endif()

if(NOT TARGET yaml-cpp::yaml-cpp)  # Before 0.8 its target has no namespace.
  add_library(yaml-cpp::yaml-cpp ALIAS yaml-cpp)
endif()

# Optional. Only its C functions are used.
set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI COMPONENTS CXX)

# Optional too: ONNX Runtime runs a user's own network. Not every build of it has a CMake package.
find_path(ONNX_RUNTIME_INCLUDE_DIR onnxruntime_cxx_api.h
          PATH_SUFFIXES onnxruntime onnxruntime/core/session)
find_library(ONNX_RUNTIME_LIBRARY onnxruntime)

foreach(name xxhash zstd)
  add_library(plain::${name} UNKNOWN IMPORTED)
  set_target_properties(plain::${name} PROPERTIES
    IMPORTED_LOCATION ${${name}_LIBRARY} INTERFACE_INCLUDE_DIRECTORIES ${${name}_INCLUDE_DIR})
endforeach()

# cpp-httplib is one header, unless a distribution has split it into a header and a library.
file(STRINGS ${HTTPLIB_HEADER} httplib_definitions REGEX "^inline Server::Server" LIMIT_COUNT 1)
add_library(plain::httplib INTERFACE IMPORTED)
if(httplib_definitions)
  cmake_path(GET HTTPLIB_HEADER PARENT_PATH httplib_folder)
  target_include_directories(plain::httplib INTERFACE ${httplib_folder})
else()
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(SPLIT_HTTPLIB REQUIRED IMPORTED_TARGET cpp-httplib)
  target_link_libraries(plain::httplib INTERFACE PkgConfig::SPLIT_HTTPLIB)
endif()
