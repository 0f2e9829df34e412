#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/evaluator.hpp"
#include "core/support/module.hpp"
#include "nn/backend.hpp"
#include "nn/model.hpp"

namespace orbital {

/// Receives every tensor that a layer makes, as [cell, channel].
using TensorObserver = std::function<void(int tensor, std::span<const float> values)>;

/// Runs a network in float without LibTorch.
BackendFactory eigen_backends(const Model& model, const TensorObserver& observer = {});

enum class BackendKind { Int8, Eigen, Torch };

/// `BackendKind` indexes the names.
const std::vector<std::string>& backend_names();

/// The LibTorch module exports these for inference.
struct TorchInference {
  const char* version;
  /// Lists the libraries that LibTorch is built with, such as CUDA and cuDNN, and their versions.
  std::string (*build)();
  /// Counts the devices of a kind such as `cuda`, if LibTorch is built for that kind.
  std::optional<int> (*device_count)(const std::string& kind);
  BackendFactory (*backends)(const Model& model, const std::string& device);
};

inline const TorchInference& torch_inference() {
  return module_value<TorchInference>("torch", "orbital_inference");
}

/// The default is `torch` on a GPU and `int8` on a CPU, or `eigen` with a warning if the network
/// quantises badly. Only `torch` uses the device.
BackendFactory make_backends(const Model& model, std::optional<BackendKind> kind,
                             const std::string& device);

EvaluatorFactory network_evaluators(BackendFactory backends);

}  // namespace orbital
