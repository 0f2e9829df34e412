include(inference/int8/Kernels.cmake)
# The learner's kernels need not agree to the bit, so they may fuse a multiply with an add.
set_source_files_properties(learning/cpu/floats_baseline.cpp PROPERTIES COMPILE_OPTIONS
  -ffp-contract=fast)
set_source_files_properties(learning/cpu/floats_avx2.cpp PROPERTIES COMPILE_OPTIONS
  "-mavx2;-mfma;-ffp-contract=fast")
set_source_files_properties(learning/cpu/floats_avx512.cpp PROPERTIES COMPILE_OPTIONS
  "-mavx512f;-ffp-contract=fast")
orbital_folder(nn EXCLUDE "torch/|onnx/|${foreign_kernels}")
target_link_libraries(orbital_nn PUBLIC orbital_core PRIVATE Eigen3::Eigen)

# LibTorch is loaded on first use, which saves commands that only play 0.3 s and over 100 MB.
add_library(orbital_torch MODULE
  inference/torch/backend.cpp learning/torch/learner.cpp export/torch/torchscript.cpp)
target_link_libraries(orbital_torch PRIVATE ${TORCH_LIBRARIES})

set(schema ${CMAKE_CURRENT_BINARY_DIR}/schema.pb)
add_custom_command(OUTPUT ${schema}.cc ${schema}.h DEPENDS export/onnx/schema.proto VERBATIM
  COMMAND protobuf::protoc --cpp_out=. -I ${CMAKE_CURRENT_SOURCE_DIR}/export/onnx schema.proto)
set_source_files_properties(${schema}.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -w)
add_library(orbital_onnx MODULE export/onnx/export.cpp export/onnx/import.cpp ${schema}.cc)
target_include_directories(orbital_onnx SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(orbital_onnx PRIVATE protobuf::libprotobuf)

set(modules orbital_torch orbital_onnx)
if(ONNX_RUNTIME_INCLUDE_DIR AND ONNX_RUNTIME_LIBRARY)
  add_library(orbital_onnx_runtime MODULE inference/onnx/backend.cpp)
  target_include_directories(orbital_onnx_runtime SYSTEM PRIVATE ${ONNX_RUNTIME_INCLUDE_DIR})
  target_link_libraries(orbital_onnx_runtime PRIVATE ${ONNX_RUNTIME_LIBRARY} fmt::fmt)
  list(APPEND modules orbital_onnx_runtime)
endif()
target_compile_definitions(orbital_nn PRIVATE
  ORBITAL_HAS_ONNX_RUNTIME=$<IF:$<TARGET_EXISTS:orbital_onnx_runtime>,true,false>)
set(orbital_modules ${modules} PARENT_SCOPE)

foreach(module IN LISTS modules)
  target_link_libraries(${module} PRIVATE orbital_library)
  # The modules only pass work on to their libraries, whose headers are slow to optimise.
  target_compile_options(${module} PRIVATE ${cold_code})
endforeach()
