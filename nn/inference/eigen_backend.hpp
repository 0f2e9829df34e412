#pragma once

#include <functional>
#include <span>

#include "nn/inference/backend.hpp"
#include "nn/model.hpp"

namespace orbital {

/// Receives every tensor that a layer makes, as [cell, channel].
using TensorObserver = std::function<void(int tensor, std::span<const float> values)>;

/// Runs a network in float without LibTorch.
class EigenNetwork {
 public:
  explicit EigenNetwork(const Model& model);

  std::unique_ptr<Backend> make_backend(TensorObserver observer = {}) const;

  struct Prepared;

 private:
  std::shared_ptr<const Prepared> prepared_;
};

}  // namespace orbital
