#include <cmath>
#include <stdexcept>

#include <torch/csrc/autograd/autograd.h>

#include "core/support/machine.hpp"
#include "core/support/parallel.hpp"
#include "core/support/stopwatch.hpp"
#include "nn/learning/torch/optimiser.hpp"
#include "nn/torch/network.hpp"

namespace orbital {
namespace {

constexpr double kLargestGradientNorm = 2;
constexpr float kIllegalPenalty = 1e4F;
/// Fewer rows than this do not repay a thread.
constexpr int kSmallestShard = 32;

bool cpu_has_bfloat16() {
#ifdef __x86_64__
  return at::hasMKLDNN() && __builtin_cpu_supports("avx512bf16") != 0;
#else
  return false;
#endif
}

at::ScalarType product_type(const LearnerOptions& options) {
  const bool is_quicker = options.device == "cpu" && cpu_has_bfloat16();
  const bool halves =
      options.precision == Precision::Auto ? is_quicker : options.precision == Precision::BFloat16;
  return halves ? at::kBFloat16 : at::kFloat;
}

/// Each thread takes its own rows of the batch through the network. On networks this small, that
/// keeps cores busier than sharing out every operation does.
class TorchLearner final : public Learner {
 public:
  TorchLearner(const Model& model, const OptimiserState& state, const LearnerOptions& options)
      : architecture_(model.architecture),
        options_(options),
        device_(options.device),
        all_(to_tensor(model.parameters, device_)),
        rounded_(all_.to(product_type(options))),
        optimiser_(architecture_, all_, rounded_, state, options.weight_decay) {
    const int shard_count =
        device_.is_cpu() ? std::clamp(options.batch_size / kSmallestShard, 1, options.threads) : 1;
    for (int i = 0; i < shard_count; ++i) {
      Shard& shard = shards_.emplace_back();
      shard.first_row = options.batch_size * i / shard_count;
      shard.rows = options.batch_size * (i + 1) / shard_count - shard.first_row;
      shard.gradient = at::empty_like(all_);
      shard.gradient_parts = split_parameters(architecture_, shard.gradient);
      for (const at::Tensor& part : split_parameters(architecture_, rounded_)) {
        shard.parameters.push_back(part.detach().requires_grad_());
      }
    }
  }

  LearnerStep step(const FillRow& fill, double learning_rate) override {
    const int workers = static_cast<int>(shards_.size());
    run_workers(workers, [&](int i) { compute_gradient(shards_[i], fill); });
    run_workers(workers, [&](int i) { sum_gradients(i); });
    LearnerStep losses;
    double square_norm = 0;
    for (const Shard& shard : shards_) {
      losses.policy_loss += shard.losses.policy_loss;
      losses.value_loss += shard.losses.value_loss;
      losses.margin_loss += shard.losses.margin_loss;
      losses.cell_loss += shard.losses.cell_loss;
      square_norm += shard.square_norm;
    }
    if (!std::isfinite(square_norm + losses.policy_loss + losses.value_loss)) {
      throw std::runtime_error(
          "training diverged: the loss is no longer finite; lower learner.learning_rate");
    }
    const double clip =
        kLargestGradientNorm / std::max(kLargestGradientNorm, std::sqrt(square_norm));
    const Stopwatch clock;
    optimiser_.step(shards_[0].gradient, clip, learning_rate, workers);
    losses.optimiser_seconds = clock.seconds();
    return losses;
  }

  std::vector<float> parameters() const override { return to_vector(all_); }
  OptimiserState optimiser_state() const override { return optimiser_.state(); }

 private:
  struct Shard {
    int first_row = 0;
    int rows = 0;
    /// They share their memory with `rounded_`.
    std::vector<at::Tensor> parameters;
    at::Tensor gradient;
    std::vector<at::Tensor> gradient_parts;
    LearnerStep losses;
    double square_norm = 0;
  };

  void compute_gradient(Shard& shard, const FillRow& fill) const {
    use_one_torch_thread();
    const Layout& layout = architecture_.layout();
    const auto table = [&](int columns) { return at::zeros({shard.rows, columns}, at::kFloat); };
    const at::Tensor input = table(layout.inputs());
    const at::Tensor legal = table(layout.actions());
    const at::Tensor policy = table(layout.actions());
    const at::Tensor wdl = table(3);
    const ExtraHeads& heads = architecture_.heads();
    const at::Tensor margin = table(heads.margin ? 1 : 0);
    const at::Tensor cells = table(heads.cells ? architecture_.shape(*heads.cells).size() : 0);
    for (int row = 0; row < shard.rows; ++row) {
      const auto row_of = [&](const at::Tensor& tensor) {
        return std::span(tensor.data_ptr<float>() + row * tensor.size(1), tensor.size(1));
      };
      fill(shard.first_row + row, {row_of(input), row_of(legal), row_of(policy), row_of(wdl),
                                   row_of(margin), row_of(cells)});
    }

    const TorchLogits logits =
        run_network(architecture_, shard.parameters, input.to(rounded_.options()));
    const auto cross_entropy = [&](const at::Tensor& scores, const at::Tensor& target) {
      return at::log_softmax(scores, 1).flatten().dot(target.to(device_).flatten()) /
             -options_.batch_size;
    };
    const at::Tensor policy_loss = cross_entropy(
        logits.policy.to(at::kFloat).add(legal.sub_(1).to(device_), kIllegalPenalty), policy);
    const at::Tensor value_loss = cross_entropy(logits.value.to(at::kFloat), wdl);
    at::Tensor loss = policy_loss + options_.value_weight * value_loss;
    shard.losses = {policy_loss.item<double>(), value_loss.item<double>()};
    const auto add_to_loss = [&](const at::Tensor& mean, double weight) {
      const at::Tensor part = mean * (static_cast<double>(shard.rows) / options_.batch_size);
      loss = loss + weight * part;
      return part.item<double>();
    };
    const at::Tensor is_known = margin.eq(margin).all(1, true).to(device_, at::kFloat);
    if (heads.margin) {
      shard.losses.margin_loss = add_to_loss(
          at::mse_loss(logits.margin.to(at::kFloat) * is_known, margin.nan_to_num().to(device_)),
          options_.margin_weight);
    }
    if (heads.cells) {
      shard.losses.cell_loss =
          add_to_loss(at::binary_cross_entropy_with_logits(logits.cells.to(at::kFloat),
                                                           cells.to(device_), is_known),
                      options_.cell_weight);
    }
    const std::vector<at::Tensor> gradients = torch::autograd::grad({loss}, shard.parameters);
    for (std::size_t i = 0; i < gradients.size(); ++i) shard.gradient_parts[i].copy_(gradients[i]);
  }

  /// One worker's share of a vector over all parameters.
  at::Tensor share(const at::Tensor& vector, int worker) const {
    const std::int64_t workers = std::ssize(shards_);
    return vector.slice(0, vector.numel() * worker / workers,
                        vector.numel() * (worker + 1) / workers);
  }

  void sum_gradients(int worker) {
    use_one_torch_thread();
    const at::Tensor sum = share(shards_[0].gradient, worker);
    for (std::size_t i = 1; i < shards_.size(); ++i) sum.add_(share(shards_[i].gradient, worker));
    shards_[worker].square_norm = sum.dot(sum).item<double>();
  }

  Architecture architecture_;
  LearnerOptions options_;
  at::Device device_;
  at::Tensor all_;
  /// What the network runs with. In float32 it is `all_` itself.
  at::Tensor rounded_;
  Optimiser optimiser_;
  std::vector<Shard> shards_;
};

std::unique_ptr<Learner> make_learner(const Model& model, const OptimiserState& state,
                                      const LearnerOptions& options) {
  use_one_torch_thread();
  // Each step frees megabytes of tensors. If they went back to the system, a fifth of the next
  // step's time would go to page faults.
  keep_freed_memory();
  return std::make_unique<TorchLearner>(model, state, options);
}

}  // namespace
}  // namespace orbital

extern "C" const orbital::MakeLearner orbital_learner = orbital::make_learner;
