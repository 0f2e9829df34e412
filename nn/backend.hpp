#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "core/encoding.hpp"
#include "core/evaluator.hpp"

namespace orbital {

struct Logits {
  std::vector<float> policy;  ///< [position, action]
  std::vector<float> value;   ///< [position, 3]: win, draw and loss for the mover.
  std::vector<float> margin;  ///< [position]: 0 without that head.

  void resize(std::size_t positions, int actions) {
    policy.resize(positions * actions);
    value.resize(positions * 3);
    margin.resize(positions);
  }
  bool operator==(const Logits&) const = default;
};

/// Runs a network. One object serves one thread.
class Backend {
 public:
  virtual ~Backend() = default;

  virtual void forward(std::span<const Encoding* const> inputs, Logits& logits) = 0;
  virtual Batching batching() const { return {}; }

  void forward_one(const Encoding& input, Logits& logits) {
    const Encoding* const only = &input;
    forward({&only, 1}, logits);
  }
};

/// Makes back ends that share one prepared copy of the weights.
using BackendFactory = std::function<std::unique_ptr<Backend>()>;

}  // namespace orbital
