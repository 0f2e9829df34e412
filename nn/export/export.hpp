#pragma once

#include "core/support/module.hpp"
#include "nn/model.hpp"

namespace orbital {

/// Gives the bytes of a file for another runtime.
using Exporter = std::string (*)(const Model&);

inline std::string onnx_bytes(const Model& model) {
  return module_value<Exporter>("onnx", "orbital_onnx")(model);
}
inline std::string torchscript_bytes(const Model& model) {
  expect_layers(model, "TorchScript");
  return module_value<Exporter>("torch", "orbital_torchscript")(model);
}

}  // namespace orbital
