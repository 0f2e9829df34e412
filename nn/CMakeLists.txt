include(inference/int8/Kernels.cmake)
orbital_folder(nn EXCLUDE "torch/|onnx/|${foreign_kernels}")
target_link_libraries(orbital_nn PUBLIC orbital_core PRIVATE Eigen3::Eigen)

# LibTorch is loaded on first use, which saves commands that only play 0.3 s and over 100 MB.
add_library(orbital_torch MODULE
  inference/torch/backend.cpp learning/torch/learner.cpp export/torch/torchscript.cpp)
target_link_libraries(orbital_torch PRIVATE ${TORCH_LIBRARIES})

add_library(orbital_onnx MODULE export/onnx/export.cpp)
target_link_libraries(orbital_onnx PRIVATE onnx_proto protobuf::libprotobuf)

foreach(module orbital_torch orbital_onnx)
  target_link_libraries(${module} PRIVATE orbital_library)
  # The modules only pass work on to their libraries, whose headers are slow to optimise.
  target_compile_options(${module} PRIVATE ${cold_code})
endforeach()
