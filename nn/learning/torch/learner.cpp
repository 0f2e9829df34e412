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
/// These fixed-point units leave room for a gradient entry of 32, and a loss of 512.
constexpr double kGradientUnit = 1 << 26;
constexpr double kLossUnit = 1 << 22;
constexpr double kLargestSum = 2.14e9;
/// The losses and a count of faults follow the gradient in a vector of sums.
enum Extra { PolicyLoss, ValueLoss, MarginLoss, CellLoss, Faults, Extras };

bool cpu_has_bfloat16() {
#ifdef __x86_64__
  return at::hasMKLDNN() && __builtin_cpu_supports("avx512bf16") != 0;
#else
  return false;
#endif
}

Precision precision_in_use(const LearnerOptions& options) {
  if (options.precision != Precision::Auto) return options.precision;
  return options.device == "cpu" && cpu_has_bfloat16() ? Precision::BFloat16 : Precision::Float32;
}

at::ScalarType product_type(const LearnerOptions& options) {
  return precision_in_use(options) == Precision::BFloat16 ? at::kBFloat16 : at::kFloat;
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
        gradient_(at::empty_like(all_)),
        optimiser_(architecture_, all_, rounded_, state, options),
        shards_(device_.is_cpu() ? std::clamp(options.batch_size / kSmallestShard, 1,
                                              options.shards > 0 ? options.shards : options.threads)
                                 : options.share.ranks),
        workers_(std::clamp<std::int64_t>(options.share.count_of(shards_), 1, options.threads)) {
    for (Worker& worker : workers_) {
      worker.found = at::zeros({all_.numel() + Extras}, all_.options());
      worker.gradient_parts = split_parameters(architecture_, worker.found);
      worker.sum = worker.found.to(at::kInt);
      for (const at::Tensor& part : split_parameters(architecture_, rounded_)) {
        worker.parameters.push_back(part.detach().requires_grad_());
      }
    }
  }

  LearnerStep step(const FillRow& fill, double learning_rate) override {
    const int workers = static_cast<int>(workers_.size());
    run_workers(workers, [&](int i) { take_shards(i, fill); });
    run_workers(workers, [&](int i) { sum_workers(i); });
    const at::Tensor& sum = workers_[0].sum;
    sum_over_ranks(sum, options_);
    const at::Tensor extras = sum.slice(0, all_.numel()).cpu();
    const auto loss = [&](Extra extra) {
      return extras.data_ptr<std::int32_t>()[extra] / kLossUnit;
    };
    if (loss(Faults) != 0) {
      throw std::runtime_error(
          "training diverged: the loss is no longer finite; lower learner.learning_rate");
    }
    LearnerStep losses{loss(PolicyLoss), loss(ValueLoss), 0, loss(MarginLoss), loss(CellLoss)};
    gradient_.copy_(sum.slice(0, 0, all_.numel()));
    const double norm = std::sqrt(gradient_.dot(gradient_).item<double>()) / kGradientUnit;
    const double clip = kLargestGradientNorm / std::max(kLargestGradientNorm, norm);
    const Stopwatch clock;
    optimiser_.step(gradient_, clip / kGradientUnit, learning_rate, options_.threads);
    losses.optimiser_seconds = clock.seconds();
    return losses;
  }

  std::vector<float> parameters() const override { return to_vector(all_); }
  OptimiserState optimiser_state() const override { return optimiser_.state(); }

 private:
  struct Worker {
    /// The tensors share their memory with `rounded_`.
    std::vector<at::Tensor> parameters;
    /// `found` holds one shard's gradient and extras, and `sum` those of all the worker's shards.
    at::Tensor found;
    std::vector<at::Tensor> gradient_parts;
    at::Tensor sum;
  };
  struct Shard {
    int first_row;
    int rows;
  };

  void take_shards(int number, const FillRow& fill) {
    use_one_torch_thread();
    Worker& worker = workers_[number];
    if (options_.share.count_of(shards_) == 0) worker.sum.zero_();
    for (std::int64_t own = number; own < options_.share.count_of(shards_);
         own += std::ssize(workers_)) {
      const auto first_row = [&](int later) {
        return static_cast<int>(options_.batch_size * (options_.share.job(own) + later) / shards_);
      };
      const LearnerStep losses =
          compute_gradient({first_row(0), first_row(1) - first_row(0)}, fill, worker);
      const auto in_units = [](double loss) { return static_cast<float>(loss * kLossUnit); };
      const std::array extras{in_units(losses.policy_loss), in_units(losses.value_loss),
                              in_units(losses.margin_loss), in_units(losses.cell_loss), 0.0F};
      worker.found.slice(0, all_.numel()).copy_(to_tensor(extras, device_));
      if (!std::isfinite(worker.found.sum().item<double>()))
        worker.found.zero_()[all_.numel() + Faults].fill_(1);
      worker.found.clamp_(-kLargestSum / shards_, kLargestSum / shards_);
      own == number ? worker.sum.copy_(worker.found) : worker.sum.add_(worker.found.to(at::kInt));
    }
  }

  LearnerStep compute_gradient(Shard shard, const FillRow& fill, Worker& worker) const {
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
        run_network(architecture_, worker.parameters, input.to(rounded_.options()));
    const auto cross_entropy = [&](const at::Tensor& scores, const at::Tensor& target) {
      return at::log_softmax(scores, 1).flatten().dot(target.to(device_).flatten()) /
             -options_.batch_size;
    };
    const at::Tensor policy_loss = cross_entropy(
        logits.policy.to(at::kFloat).add(legal.sub_(1).to(device_), kIllegalPenalty), policy);
    const at::Tensor value_loss = cross_entropy(logits.value.to(at::kFloat), wdl);
    at::Tensor loss = policy_loss + options_.value_weight * value_loss;
    LearnerStep losses{policy_loss.item<double>(), value_loss.item<double>()};
    const auto add_to_loss = [&](const at::Tensor& mean, double weight) {
      const at::Tensor part = mean * (static_cast<double>(shard.rows) / options_.batch_size);
      loss = loss + weight * part;
      return part.item<double>();
    };
    const auto is_known = [&](const at::Tensor& targets) {
      return targets.eq(targets).all(1, true).to(device_, at::kFloat);
    };
    if (heads.margin) {
      losses.margin_loss = add_to_loss(at::mse_loss(logits.margin.to(at::kFloat) * is_known(margin),
                                                    margin.nan_to_num().to(device_)),
                                       options_.margin_weight);
    }
    if (heads.cells) {
      losses.cell_loss = add_to_loss(
          at::binary_cross_entropy_with_logits(logits.cells.to(at::kFloat),
                                               cells.nan_to_num().to(device_), is_known(cells)),
          options_.cell_weight);
    }
    const std::vector<at::Tensor> gradients =
        torch::autograd::grad({loss * kGradientUnit}, worker.parameters);
    for (std::size_t i = 0; i < gradients.size(); ++i) worker.gradient_parts[i].copy_(gradients[i]);
    return losses;
  }

  /// Each worker adds up a stretch of the vector.
  void sum_workers(int number) {
    use_one_torch_thread();
    const auto stretch = [&](const Worker& worker) {
      const std::int64_t size = worker.sum.numel();
      return worker.sum.slice(0, size * number / std::ssize(workers_),
                              size * (number + 1) / std::ssize(workers_));
    };
    for (const Worker& other : std::span(workers_).subspan(1))
      stretch(workers_[0]).add_(stretch(other));
  }

  Architecture architecture_;
  LearnerOptions options_;
  at::Device device_;
  at::Tensor all_;
  /// The network runs with these weights. In float32 they are `all_` itself.
  at::Tensor rounded_;
  at::Tensor gradient_;
  Optimiser optimiser_;
  int shards_;
  std::vector<Worker> workers_;
};

std::unique_ptr<Learner> make_learner(const Model& model, const OptimiserState& state,
                                      const LearnerOptions& options) {
  use_one_torch_thread();
  // Each update frees megabytes of tensors. If they went back to the system, a fifth of the next
  // update's time would go to page faults.
  keep_freed_memory();
  return std::make_unique<TorchLearner>(model, state, options);
}

}  // namespace
}  // namespace orbital

extern "C" const orbital::MakeLearner orbital_learner = orbital::make_learner;
extern "C" const orbital::ChoosePrecision orbital_precision = orbital::precision_in_use;
