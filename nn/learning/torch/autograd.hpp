#pragma once

#include <torch/csrc/autograd/autograd.h>

#include "nn/learning/learner.hpp"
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

  /// Overwrites `gradient` with that of these rows of the batch, and returns their share of its
  /// losses.
  LearnerStep find_gradient(int first_row, int rows, const FillRow& fill,
                            const at::Tensor& gradient) const {
    const Layout& layout = architecture_.layout();
    const at::Device device = gradient.device();
    const auto table = [&](int columns) { return at::zeros({rows, columns}, at::kFloat); };
    const at::Tensor input = table(layout.inputs());
    const at::Tensor legal = table(layout.actions());
    const at::Tensor policy = table(layout.actions());
    const at::Tensor wdl = table(3);
    const ExtraHeads& heads = architecture_.heads();
    const at::Tensor margin = table(heads.margin ? 1 : 0);
    const at::Tensor cells = table(heads.cells ? architecture_.shape(*heads.cells).size() : 0);
    Example example;
    for (int row = 0; row < rows; ++row) {
      const auto row_of = [&](const at::Tensor& tensor) {
        return std::span(tensor.data_ptr<float>() + row * tensor.size(1), tensor.size(1));
      };
      fill(first_row + row, example);
      example.write({row_of(input), row_of(legal), row_of(policy), row_of(wdl), row_of(margin),
                     row_of(cells)});
    }

    const TorchLogits logits = network_.run(parameters_, input.to(parameters_[0].options()));
    const auto cross_entropy = [&](const at::Tensor& scores, const at::Tensor& target) {
      return at::log_softmax(scores, 1).flatten().dot(target.to(device).flatten()) /
             -options_.batch_size;
    };
    const at::Tensor policy_loss = cross_entropy(
        logits.policy.to(at::kFloat).add(legal.sub_(1).to(device), kIllegalPenalty), policy);
    const at::Tensor value_loss = cross_entropy(logits.value.to(at::kFloat), wdl);
    at::Tensor loss = policy_loss + options_.value_weight * value_loss;
    LearnerStep losses{policy_loss.item<double>(), value_loss.item<double>()};
    const auto add_to_loss = [&](const at::Tensor& mean, double weight) {
      const at::Tensor part = mean * (static_cast<double>(rows) / options_.batch_size);
      loss = loss + weight * part;
      return part.item<double>();
    };
    const auto is_known = [&](const at::Tensor& targets) {
      return targets.eq(targets).all(1, true).to(device, at::kFloat);
    };
    if (heads.margin) {
      losses.margin_loss = add_to_loss(at::mse_loss(logits.margin.to(at::kFloat) * is_known(margin),
                                                    margin.nan_to_num().to(device)),
                                       options_.margin_weight);
    }
    if (heads.cells) {
      losses.cell_loss = add_to_loss(
          at::binary_cross_entropy_with_logits(logits.cells.to(at::kFloat),
                                               cells.nan_to_num().to(device), is_known(cells)),
          options_.cell_weight);
    }
    const std::vector<at::Tensor> found = torch::autograd::grad({loss * unit_}, parameters_);
    const std::vector<at::Tensor> places = split_parameters(architecture_, gradient);
    for (std::size_t i = 0; i < found.size(); ++i) places[i].copy_(found[i]);
    return losses;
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
