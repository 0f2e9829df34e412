find_package(Torch REQUIRED)
if(TORCH_CXX_FLAGS MATCHES "_GLIBCXX_USE_CXX11_ABI=0")
  message(FATAL_ERROR
    "The LibTorch in ${TORCH_INSTALL_PREFIX} is built with the old C++ ABI, which Orbital's other "
    "libraries cannot link with. Put a cxx11 ABI build on CMAKE_PREFIX_PATH instead.")
endif()

find_package(Threads REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(TBB REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(yaml-cpp REQUIRED)
find_package(CLI11 REQUIRED)

if(NOT TARGET yaml-cpp::yaml-cpp)  # Before 0.8 its target has no namespace.
  add_library(yaml-cpp::yaml-cpp ALIAS yaml-cpp)
endif()

find_package(Protobuf CONFIG QUIET)
if(NOT Protobuf_FOUND)
  find_package(Protobuf REQUIRED)
endif()

# Optional. Only its C functions are used.
set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI COMPONENTS CXX)

# Optional too: ONNX Runtime runs a user's own network. Not every build of it has a CMake package.
find_path(ONNX_RUNTIME_INCLUDE_DIR onnxruntime_cxx_api.h
          PATH_SUFFIXES onnxruntime onnxruntime/core/session)
find_library(ONNX_RUNTIME_LIBRARY onnxruntime)

# Optional too: the Python module.
find_package(Python 3.11 COMPONENTS Interpreter Development.Module)
if(Python_FOUND)
  find_package(pybind11 2.10 CONFIG)
endif()
if(SKBUILD AND NOT pybind11_FOUND)
  message(FATAL_ERROR "The Python module needs pybind11 and Python's headers: see environment.yml")
endif()

# For C libraries that not every distribution ships with a CMake package.
function(orbital_find_plain name)
  find_path(${name}_INCLUDE_DIR ${name}.h REQUIRED)
  find_library(${name}_LIBRARY ${name} REQUIRED)
  add_library(plain::${name} UNKNOWN IMPORTED)
  set_target_properties(plain::${name} PROPERTIES
    IMPORTED_LOCATION ${${name}_LIBRARY} INTERFACE_INCLUDE_DIRECTORIES ${${name}_INCLUDE_DIR})
endfunction()

orbital_find_plain(xxhash)
orbital_find_plain(zstd)

# cpp-httplib is one header, unless a distribution has split it into a header and a library.
find_file(HTTPLIB_HEADER httplib.h REQUIRED)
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
