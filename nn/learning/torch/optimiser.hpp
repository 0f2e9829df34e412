#pragma once

#include <algorithm>
#include <cmath>

#include "core/support/parallel.hpp"
#include "nn/learning/cpu/table_learning.hpp"
#include "nn/learning/learner.hpp"
#include "nn/learning/torch/subnormals.hpp"
#include "nn/torch/network.hpp"

namespace orbital {

/// Replaces the int32 numbers of every rank by their sums.
inline void sum_over_ranks(const at::Tensor& numbers, const LearnerOptions& options) {
  if (options.share.ranks == 1) return;
  const at::Tensor here = numbers.cpu();
  options.sum_over_ranks({here.data_ptr<std::int32_t>(), static_cast<std::size_t>(here.numel())});
  numbers.copy_(here);
}

/// Does what `cpu::update_rows` does, on any device. `sums` and `table` are [row, channel].
inline void update_table_rows(const at::Tensor& sums, const cpu::TableStep& step,
                              const at::Tensor& table, const at::Tensor& mean_squares) {
  const at::Tensor slope = sums.to(at::kFloat).mul_(step.unit);
  const at::Tensor square = slope.square().mean(1, true);
  const at::Tensor mean = mean_squares.unsqueeze(1);
  const at::Tensor is_touched = square > 0;
  const at::Tensor moved = mean.lerp(square, 1 - cpu::TableStep::kSquareDecay);
  mean.copy_(at::where(is_touched, at::where(mean == 0, square, moved), mean));
  table.mul_(at::ones_like(mean).masked_fill_(is_touched, step.shrink))
      .addcdiv_(slope, mean.sqrt().add_(cpu::TableStep::kDamping), -step.rate);
}

/// Uses Muon (Jordan et al. 2024) for the weights of hidden layers, and AdamW (Loshchilov and
/// Hutter 2019, "Decoupled weight decay regularization") for biases and outputs.
class Optimiser {
 public:
  /// Updates `parameters` in place, and copies them to `rounded`, in whose type Muon multiplies.
  Optimiser(const Architecture& architecture, at::Tensor parameters, at::Tensor rounded,
            const OptimiserState& state, LearnerOptions options)
      : parameters_(std::move(parameters)),
        rounded_(std::move(rounded)),
        mean_(restored(state.mean)),
        mean_square_(restored(state.mean_square)),
        steps_(state.steps),
        options_(std::move(options)) {
    for (int i = 0; i < architecture.layer_count(); ++i) {
      const ParameterSlot& slot = architecture.slot(i);
      if (slot.weight_shape.empty()) continue;
      // Beside a table, the first layer learns faster with Adam, and so do filters of nine weights.
      const bool is_for_muon = architecture.is_hidden(i + 1) &&
                               architecture.layers()[i].kind != Layer::Kind::Depthwise &&
                               (i > 0 || architecture.patterns().planes == 0);
      parts_.push_back({slot.weights, slot.bias, slot.weight_shape[0], is_for_muon});
      parts_.push_back({slot.bias, slot.end, 1, false});
    }
    std::ranges::stable_sort(parts_, std::greater(), &Part::cost);
    std::vector<double> loads(options_.share.ranks);
    for (Part& part : parts_) {
      const auto least = std::ranges::min_element(loads);
      *least += part.cost();
      part.is_own = least - loads.begin() == options_.share.rank;
    }
  }

  /// Follows `gradient` times `clip`, and uses `gradient` as scratch space.
  void step(const at::Tensor& gradient, double clip, double rate, int threads) {
    ++steps_;
    run_jobs(std::ssize(parts_), threads, [&](std::int64_t i, int /*worker*/) {
      use_one_torch_thread();
      const SubnormalsAsZero flushing;
      const Part& part = parts_[i];
      if (!part.is_own) return;
      const at::Tensor slope = part.of(gradient).mul_(clip);
      const at::Tensor mean = part.of(mean_).lerp_(slope, 1 - kMeanDecay);
      const at::Tensor change = part.is_hidden_matrix ? muon(slope.lerp_(mean, kMeanDecay))
                                                      : adam(slope, mean, part.of(mean_square_));
      part.of(parameters_).mul_(1 - rate * options_.weight_decay).add_(change, -rate);
      if (options_.share.ranks == 1) part.of(rounded_).copy_(part.of(parameters_));
    });
    if (options_.share.ranks > 1) rounded_.copy_(gathered(parameters_));
  }

  OptimiserState state() const {
    return {to_vector(gathered(mean_)), to_vector(gathered(mean_square_)), steps_};
  }

 private:
  static constexpr double kMeanDecay = 0.9;
  static constexpr double kSquareDecay = 0.99;
  static constexpr double kEpsilon = 1e-8;
  static constexpr int kNewtonSchulzSteps = 4;

  /// A part is one layer's weights or bias, seen as a matrix.
  struct Part {
    std::size_t first;
    std::size_t end;
    std::int64_t rows;
    bool is_hidden_matrix;
    /// Only one rank updates each part.
    bool is_own = true;

    /// The unit is one pass over one number. Muon's multiply-adds are much cheaper than that.
    double cost() const {
      const auto size = static_cast<std::int64_t>(end - first);
      return static_cast<double>(size *
                                 (is_hidden_matrix ? 4 + std::min(rows, size / rows) / 4 : 4));
    }

    at::Tensor of(const at::Tensor& all) const { return all.slice(0, first, end).view({rows, -1}); }
  };

  /// Fills in the other ranks' parts. A sum of bits with zeros is exact.
  at::Tensor gathered(const at::Tensor& all) const {
    for (const Part& part : parts_) {
      if (!part.is_own) part.of(all).zero_();
    }
    sum_over_ranks(all.view(at::kInt), options_);
    return all;
  }

  at::Tensor restored(const std::vector<float>& values) const {
    return values.empty() ? at::zeros_like(parameters_) : to_tensor(values, parameters_.device());
  }

  /// Brings the momentum's singular values near 1, so that weak directions are learned as fast as
  /// strong ones. The result is scaled to the size of an Adam update, so one rate serves both (Liu
  /// et al. 2025, "Muon is scalable for LLM training").
  at::Tensor muon(const at::Tensor& momentum) const {
    const bool is_tall = momentum.size(0) > momentum.size(1);
    at::Tensor change = (is_tall ? momentum.t() : momentum) / (momentum.norm() + kEpsilon);
    change = change.to(rounded_.scalar_type());
    for (int i = 0; i < kNewtonSchulzSteps; ++i) {
      const at::Tensor gram = change.mm(change.t());
      change = at::addmm(change, at::addmm(gram, gram, gram, -4.7750, 2.0315), change, 3.4445);
    }
    change = change.to(at::kFloat).mul_(0.2 * std::sqrt(static_cast<double>(change.size(1))));
    return is_tall ? change.t() : change;
  }

  at::Tensor adam(const at::Tensor& slope, const at::Tensor& mean,
                  const at::Tensor& mean_square) const {
    mean_square.lerp_(slope.mul_(slope), 1 - kSquareDecay);
    const auto steps = static_cast<double>(steps_);
    const double unbias =
        std::sqrt(1 - std::pow(kSquareDecay, steps)) / (1 - std::pow(kMeanDecay, steps));
    return slope.copy_(mean_square).add_(kEpsilon * kEpsilon).rsqrt_().mul_(mean).mul_(unbias);
  }

  at::Tensor parameters_;
  at::Tensor rounded_;
  at::Tensor mean_;
  at::Tensor mean_square_;
  std::int64_t steps_;
  LearnerOptions options_;
  std::vector<Part> parts_;
};

}  // namespace orbital
