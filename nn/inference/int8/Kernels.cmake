# Only these files are built for more than the baseline; the choice is made at run time.
set(kernel_folder ${CMAKE_CURRENT_LIST_DIR})
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set(foreign_kernels "kernel_neon")
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  set(foreign_kernels "_avx|kernel_vnni")
else()
  set(foreign_kernels "_avx|kernel_vnni|kernel_neon")
endif()
set_source_files_properties(${kernel_folder}/kernel_avx2.cpp PROPERTIES COMPILE_OPTIONS -mavx2)
set_source_files_properties(${kernel_folder}/kernel_avxvnni.cpp PROPERTIES COMPILE_OPTIONS
  "-mavx2;-mavxvnni")
# GCC 12's own AVX-512 header reads a vector that it leaves undefined on purpose.
set_source_files_properties(${kernel_folder}/kernel_vnni.cpp PROPERTIES COMPILE_OPTIONS
  "-mavx512f;-mavx512vnni;-Wno-uninitialized")
set_source_files_properties(${kernel_folder}/kernel_neon.cpp PROPERTIES COMPILE_OPTIONS
  -march=armv8.2-a+dotprod)
