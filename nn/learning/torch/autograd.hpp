#pragma once

#include <torch/csrc/autograd/autograd.h>

#include "nn/learning/learner.hpp"
#include "nn/learning/torch/batch_tensors.hpp"
#include "nn/torch/network.hpp"

namespace orbital {

/// Finds a network's gradient with LibTorch, on any device and in any precision.
class Autograd {
 public:
  /// Reads `parameters` in place. The gradient is that of a batch's mean loss, times `unit`.
  Autograd(const Architecture& architecture, const at::Tensor& parameters, LearnerOptions options,
           double unit)
      : architecture_(architecture),
        network_(architecture, parameters.device()),
        options_(std::move(options)),
        unit_(unit) {
    for (const at::Tensor& part : split_parameters(architecture, parameters))
      parameters_.push_back(part.detach().requires_grad_());
  }

  /// Overwrites `gradient` with that of these rows of a batch. Returns their share of its losses of
  /// the policy, the value, the margin and the cells, without waiting for the device.
  at::Tensor find_gradient(const BatchTensors& rows, const at::Tensor& gradient) const {
    const TorchLogits logits = network_.run(parameters_, rows.input.to(parameters_[0].options()));
    const auto cross_entropy = [&](const at::Tensor& scores, const at::Tensor& target) {
      return at::log_softmax(scores, 1).flatten().dot(target.flatten()) / -options_.batch_size;
    };
    const at::Tensor policy_loss = cross_entropy(
        logits.policy.to(at::kFloat).add(rows.legal - 1, kIllegalPenalty), rows.policy);
    const at::Tensor value_loss = cross_entropy(logits.value.to(at::kFloat), rows.wdl);
    at::Tensor loss = policy_loss + options_.value_weight * value_loss;
    const auto added_to_loss = [&](const at::Tensor& mean, double weight) {
      at::Tensor part = mean * (static_cast<double>(rows.input.size(0)) / options_.batch_size);
      loss = loss + weight * part;
      return part;
    };
    const auto is_known = [](const at::Tensor& targets) {
      return targets.eq(targets).all(1, true).to(at::kFloat);
    };
    at::Tensor margin_loss = at::zeros_like(policy_loss);
    at::Tensor cell_loss = margin_loss;
    if (logits.margin.defined()) {
      margin_loss = added_to_loss(at::mse_loss(logits.margin.to(at::kFloat) * is_known(rows.margin),
                                               rows.margin.nan_to_num()),
                                  options_.margin_weight);
    }
    if (logits.cells.defined()) {
      cell_loss = added_to_loss(
          at::binary_cross_entropy_with_logits(logits.cells.to(at::kFloat), rows.cells.nan_to_num(),
                                               is_known(rows.cells)),
          options_.cell_weight);
    }
    const std::vector<at::Tensor> found = torch::autograd::grad({loss * unit_}, parameters_);
    const std::vector<at::Tensor> places = split_parameters(architecture_, gradient);
    for (std::size_t i = 0; i < found.size(); ++i) places[i].copy_(found[i]);
    return at::stack({policy_loss, value_loss, margin_loss, cell_loss}).detach();
  }

 private:
  static constexpr float kIllegalPenalty = 1e4F;

  const Architecture& architecture_;
  TorchNetwork network_;
  LearnerOptions options_;
  double unit_;
  std::vector<at::Tensor> parameters_;
};

}  // namespace orbital
