#include "nn/modules.hpp"

#include <cstdlib>

#include "core/module.hpp"

namespace orbital {

const TorchModule& torch_module() {
  static const auto* module = load_module<const TorchModule>("torch");
  return *module;
}

const OnnxModule& onnx_module() {
  static const auto* module = load_module<const OnnxModule>("onnx");
  return *module;
}

void keep_libraries_single_threaded() {
  for (const char* variable : {"OMP_NUM_THREADS", "MKL_NUM_THREADS", "OPENBLAS_NUM_THREADS"}) {
    ::setenv(variable, "1", 1);
  }
}

}  // namespace orbital
