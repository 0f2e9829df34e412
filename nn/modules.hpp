#pragma once

// LibTorch and ONNX live in two libraries that are loaded on first use. Loading LibTorch takes a
// third of a second and over 100 MB, which commands that only play should not pay.

#include <memory>
#include <string>

#include "nn/backend.hpp"
#include "nn/learner.hpp"
#include "nn/model.hpp"

namespace orbital {

class TorchModule {
 public:
  virtual ~TorchModule() = default;

  virtual std::string version() const = 0;
  virtual int gpu_count() const = 0;
  virtual BackendFactory backends(const Model& model, const std::string& device) const = 0;
  /// An empty `state` starts a new optimiser.
  virtual std::unique_ptr<Learner> learner(const Model& model, const OptimiserState& state,
                                           const LearnerOptions& options) const = 0;
  virtual std::string torchscript_bytes(const Model& model) const = 0;
};

class OnnxModule {
 public:
  virtual ~OnnxModule() = default;

  virtual std::string onnx_bytes(const Model& model) const = 0;
};

const TorchModule& torch_module();
const OnnxModule& onnx_module();

/// Keeps OpenMP and BLAS to the thread that calls them, so that `--threads` bounds everything.
/// Call it before any thread starts.
void keep_libraries_single_threaded();

}  // namespace orbital
