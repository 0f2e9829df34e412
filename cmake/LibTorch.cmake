# Sets Torch_FOUND, Torch_VERSION and TORCH_LIBRARIES.
#
# The CMake package of a LibTorch with CUDA demands the whole CUDA toolkit, with its compiler.
# Orbital has no CUDA code, so it reads only that package's version, and links the libraries itself.
find_package(Torch QUIET CONFIGS TorchConfigVersion.cmake)
if(NOT Torch_FOUND)
  return()
endif()
set(Torch_VERSION ${PACKAGE_VERSION})
file(REAL_PATH ${Torch_DIR} torch_package)
cmake_path(SET torch_root NORMALIZE ${torch_package}/../../..)

file(STRINGS ${Torch_DIR}/TorchConfig.cmake old_abi REGEX "_GLIBCXX_USE_CXX11_ABI=0")
if(old_abi)
  message(FATAL_ERROR
    "The LibTorch in ${torch_root} is built with the old C++ ABI, which Orbital's other libraries "
    "cannot link with. Use PyTorch 2.7 or later, or put a cxx11 ABI build on CMAKE_PREFIX_PATH.")
endif()

if(NOT EXISTS ${torch_root}/lib/libtorch_cuda.so)
  find_package(Torch REQUIRED)
  return()
endif()
message(STATUS "Found LibTorch ${Torch_VERSION} with CUDA: ${torch_root}")
add_library(plain::torch INTERFACE IMPORTED)
target_include_directories(plain::torch
  INTERFACE ${torch_root}/include ${torch_root}/include/torch/csrc/api/include)
# Nothing calls into the CUDA library by name: it registers its kernels when it is loaded.
target_link_libraries(plain::torch INTERFACE
  -Wl,--push-state,--no-as-needed ${torch_root}/lib/libtorch_cuda.so -Wl,--pop-state
  ${torch_root}/lib/libtorch_cpu.so ${torch_root}/lib/libc10.so)
set(TORCH_LIBRARIES plain::torch)
