#include <cmath>
#include <stdexcept>

#include <c10/core/DeviceGuard.h>

#include "core/support/machine.hpp"
#include "core/support/parallel.hpp"
#include "core/support/stopwatch.hpp"
#include "nn/learning/cpu/backpropagation.hpp"
#include "nn/learning/torch/autograd.hpp"
#include "nn/learning/torch/optimiser.hpp"
#include "nn/learning/torch/subnormals.hpp"
#include "nn/ties.hpp"
#include "nn/torch/network.hpp"

namespace orbital {
namespace {

constexpr double kLargestGradientNorm = 2;
/// A table learns at this multiple of the rate. It is small where hundreds of rows add up in one
/// sum, and large where a cell looks up only a few.
constexpr double kTableRate = 0.3;
constexpr double kSharedTableRate = 2;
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

/// Patterns and depthwise layers move more numbers than they multiply, so bfloat16 cannot make up
/// for autograd's cost there.
Precision precision_in_use(const LearnerOptions& options, const NetworkSize& size) {
  if (options.precision != Precision::Auto) return options.precision;
  const bool multiplies_most = size.patterns == 0 && size.kind != NetworkKind::Depthwise;
  return multiplies_most && (options.device != "cpu" || cpu_has_bfloat16()) ? Precision::BFloat16
                                                                            : Precision::Float32;
}

/// Each thread takes its own rows of the batch through the network. On networks this small, that
/// keeps cores busier than sharing out every operation does.
class TorchLearner final : public Learner {
 public:
  TorchLearner(const Model& model, const OptimiserState& state, const LearnerOptions& options)
      : architecture_(model.architecture),
        options_(options),
        device_(options.device),
        layers_size_(static_cast<std::int64_t>(architecture_.table_start())),
        all_(to_tensor(model.parameters, device_)),
        rounded_(all_.to(precision_in_use(options, model.size) == Precision::BFloat16
                             ? at::kBFloat16
                             : at::kFloat)),
        uses_autograd_(options.uses_autograd || !device_.is_cpu() || !rounded_.is_same(all_)),
        gradient_(at::empty_like(layers_of(all_))),
        optimiser_(architecture_, layers_of(all_), layers_of(rounded_), state, options),
        row_mean_square_(state.row_mean_square.empty()
                             ? at::zeros({architecture_.pattern_index().rows()}, all_.options())
                             : to_tensor(state.row_mean_square, device_)),
        shards_(device_.is_cpu() ? std::clamp(options.batch_size / kSmallestShard, 1,
                                              options.shards > 0 ? options.shards : options.threads)
                                 : options.share.ranks),
        workers_(std::clamp<std::int64_t>(options.share.count_of(shards_), 1, options.threads)) {
    ties_ = at::tensor(tied_parameters(model)).to(at::kLong);
    tie_shares_ = at::bincount(ties_).gather(0, ties_).to(device_, at::kFloat).reciprocal_();
    ties_ = ties_.to(device_);
    for (Worker& worker : workers_) {
      worker.found =
          at::zeros({(uses_autograd_ ? all_.numel() : layers_size_) + Extras}, all_.options());
      worker.sum = worker.found.to(at::kInt);
      if (uses_autograd_) {
        worker.autograd.emplace(architecture_, rounded_, options, kGradientUnit);
      } else {
        table_gradients_.push_back(
            &worker.own.emplace(architecture_, options, kGradientUnit).table_gradient());
      }
    }
  }

  /// Its one wait for a device comes before the optimiser's work is sent. The device thus still has
  /// that work while the next call draws its batch.
  LearnerStep step(const LearnerBatch& batch, double learning_rate) override {
    if (!device_.is_cpu() && (!window_ || window_revision_ != batch.revision)) {
      window_.emplace(batch.window(), architecture_.layout(), device_);
      window_revision_ = batch.revision;
    }
    const int workers = static_cast<int>(workers_.size());
    run_workers(workers, [&](int i) { take_shards(i, batch); });
    run_workers(workers, [&](int i) { sum_workers(i); });
    const at::Tensor& sum = workers_[0].sum;
    sum_over_ranks(sum, options_);
    gradient_.copy_(ties_.numel() > 0 ? tied_sums(layers_of(sum)) : layers_of(sum));
    const at::Tensor totals = at::cat({sum.slice(0, -Extras).to(at::kDouble),
                                       gradient_.dot(gradient_).to(at::kDouble).view(1)})
                                  .cpu();
    const auto loss = [&](Extra extra) { return totals.data_ptr<double>()[extra] / kLossUnit; };
    if (loss(Faults) != 0) {
      throw std::runtime_error(
          "training diverged: the loss is no longer finite; lower learner.learning_rate");
    }
    LearnerStep losses{loss(PolicyLoss), loss(ValueLoss), 0, loss(MarginLoss), loss(CellLoss)};
    const double norm = std::sqrt(totals.data_ptr<double>()[Extras]) / kGradientUnit;
    const double clip = kLargestGradientNorm / std::max(kLargestGradientNorm, norm);
    const Stopwatch clock;
    optimiser_.step(gradient_, clip / kGradientUnit, learning_rate, options_.threads);
    if (row_mean_square_.numel() > 0) update_table(learning_rate);
    losses.optimiser_seconds = clock.seconds();
    return losses;
  }

  std::vector<float> parameters() const override { return to_vector(all_); }
  OptimiserState optimiser_state() const override {
    OptimiserState state = optimiser_.state();
    state.row_mean_square = to_vector(row_mean_square_);
    return state;
  }

 private:
  struct Worker {
    /// A worker has one of these two.
    std::optional<cpu::Backpropagation> own;
    std::optional<Autograd> autograd;
    /// `found` holds one shard's gradient and extras, and `sum` those of all the worker's shards.
    /// Only with autograd do they include the table's gradient.
    at::Tensor found;
    at::Tensor sum;
  };

  at::Tensor layers_of(const at::Tensor& all) const { return all.slice(0, 0, layers_size_); }
  at::Tensor table_of(const at::Tensor& all) const {
    return all.slice(0, layers_size_, all_.numel()).view({row_mean_square_.numel(), -1});
  }
  static std::span<float> span_of(const at::Tensor& tensor) {
    return {tensor.data_ptr<float>(), static_cast<std::size_t>(tensor.numel())};
  }

  /// Gives each parameter the mean of the gradients of all that are tied to it.
  at::Tensor tied_sums(const at::Tensor& sums) const {
    const at::Tensor wide = sums.to(at::kLong);
    return at::zeros_like(wide)
        .scatter_add_(0, ties_, wide)
        .gather(0, ties_)
        .to(at::kFloat)
        .mul_(tie_shares_);
  }

  /// Writes the gradient into `worker.found`, and returns the losses in the order of `Extra`.
  at::Tensor find_gradient(Worker& worker, int first_row, int rows, const LearnerBatch& batch) {
    if (worker.autograd) {
      return worker.autograd->find_gradient(
          window_ ? window_->gather(first_row, rows, batch)
                  : filled_rows(architecture_.layout(), first_row, rows, batch.fill),
          worker.found);
    }
    const LearnerStep losses =
        worker.own->find_gradient(first_row, rows, batch.fill, span_of(worker.found));
    return at::tensor(
        {losses.policy_loss, losses.value_loss, losses.margin_loss, losses.cell_loss});
  }

  void take_shards(int number, const LearnerBatch& batch) {
    use_one_torch_thread();
    const SubnormalsAsZero flushing;
    const c10::DeviceGuard on_device(device_);
    Worker& worker = workers_[number];
    if (options_.share.count_of(shards_) == 0) worker.sum.zero_();
    if (worker.own) worker.own->set_parameters(span_of(all_));
    for (std::int64_t own = number; own < options_.share.count_of(shards_);
         own += std::ssize(workers_)) {
      const auto first_row = [&](int later) {
        return static_cast<int>(options_.batch_size * (options_.share.job(own) + later) / shards_);
      };
      const int rows = first_row(1) - first_row(0);
      const at::Tensor losses = find_gradient(worker, first_row(0), rows, batch);
      worker.found.slice(0, -Extras, Faults - Extras).copy_(losses * kLossUnit);
      const at::Tensor faults = worker.found[Faults - Extras].zero_();
      faults.copy_(worker.found.sum().isfinite().logical_not());
      worker.found.clamp_(-kLargestSum / shards_, kLargestSum / shards_);
      own == number ? worker.sum.copy_(worker.found) : worker.sum.add_(worker.found.to(at::kInt));
    }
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

  /// Every rank updates the whole table, which is quicker than sending its rows.
  void update_table(double learning_rate) {
    const double share = architecture_.shape(1).on_board ? kSharedTableRate : kTableRate;
    const cpu::TableStep step{static_cast<float>(share * learning_rate),
                              static_cast<float>(1 - learning_rate * options_.weight_decay),
                              static_cast<float>(1 / kGradientUnit)};
    if (uses_autograd_) {
      update_table_rows(table_of(workers_[0].sum), step, table_of(all_), row_mean_square_);
      table_of(rounded_).copy_(table_of(all_));
      return;
    }
    cpu::TableGradient& total = *table_gradients_[0];
    if (options_.share.ranks > 1) {
      cpu::merge_rows(table_gradients_, 0, total.rows());
      options_.sum_over_ranks(total.sums);
      std::ranges::fill(total.is_touched, 1);
    }
    const int parts = 8 * options_.threads;
    const std::span<float> table = span_of(table_of(all_));
    run_jobs(parts, options_.threads, [&](std::int64_t part, int /*worker*/) {
      const auto first = [&](int later) {
        return static_cast<int>(total.rows() * (part + later) / parts);
      };
      cpu::update_rows(table_gradients_, first(0), first(1), step, table,
                       span_of(row_mean_square_));
    });
  }

  Architecture architecture_;
  LearnerOptions options_;
  at::Device device_;
  std::int64_t layers_size_;
  at::Tensor all_;
  /// The network runs with these weights. In float32 they are `all_` itself.
  at::Tensor rounded_;
  bool uses_autograd_;
  at::Tensor gradient_;
  Optimiser optimiser_;
  at::Tensor row_mean_square_;
  int shards_;
  at::Tensor ties_;
  at::Tensor tie_shares_;
  std::optional<DeviceWindow> window_;
  std::int64_t window_revision_ = 0;
  std::vector<Worker> workers_;
  std::vector<cpu::TableGradient*> table_gradients_;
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
