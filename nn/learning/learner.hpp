#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/support/module.hpp"
#include "core/support/rank_share.hpp"
#include "nn/learning/batch.hpp"
#include "nn/model.hpp"

namespace orbital {

/// The precision applies to matrix products. Weights and the optimiser's state stay float32.
enum class Precision { Auto, Float32, BFloat16 };

struct LearnerOptions {
  int batch_size = 512;
  double weight_decay = 0;
  double value_weight = 1;
  int threads = 1;
  std::string device = "cpu";
  Precision precision = Precision::Auto;
  double margin_weight = 1;
  double cell_weight = 1;
  /// A batch is cut into this many shards, or with 0 into one for each thread. Gradients are summed
  /// as integers, so no bit depends on which thread or rank takes which shard.
  int shards = 0;
  /// Learners on several ranks make every update together, and add up with `sum_over_ranks`.
  RankShare share{};
  std::function<void(std::span<std::int32_t>)> sum_over_ranks{};
  /// Takes LibTorch's gradient even in float32 on a CPU, where Orbital's own is faster.
  bool uses_autograd = false;
};

/// With the parameters, this state is all that a learner needs to resume exactly.
struct OptimiserState {
  /// These have a number for each parameter of the layers.
  std::vector<float> mean;
  std::vector<float> mean_square;
  std::int64_t steps = 0;
  /// Has a number for each row of the patterns' table.
  std::vector<float> row_mean_square{};
};

struct LearnerStep {
  /// The policy and value losses are cross-entropies, averaged over the batch.
  double policy_loss = 0;
  double value_loss = 0;
  double optimiser_seconds = 0;
  /// The margin loss is a mean square error, and the cell loss a mean cross-entropy per cell.
  double margin_loss = 0;
  double cell_loss = 0;
};

class Learner {
 public:
  virtual ~Learner() = default;

  /// Makes one update. Throws, leaving the weights as they were, if the gradient is not finite.
  virtual LearnerStep step(const LearnerBatch& batch, double learning_rate) = 0;
  virtual std::vector<float> parameters() const = 0;
  /// Learners that update together must also call this together.
  virtual OptimiserState optimiser_state() const = 0;
};

using ChoosePrecision = Precision (*)(const LearnerOptions&, const NetworkSize&);

/// Returns the precision that a learner with these options uses on this machine, never `Auto`.
inline Precision torch_precision(const LearnerOptions& options, const NetworkSize& size) {
  return module_value<ChoosePrecision>("torch", "orbital_precision")(options, size);
}

using MakeLearner = std::unique_ptr<Learner> (*)(const Model&, const OptimiserState&,
                                                 const LearnerOptions&);

/// An empty `state` starts a new optimiser.
inline std::unique_ptr<Learner> torch_learner(const Model& model, const OptimiserState& state,
                                              const LearnerOptions& options) {
  return module_value<MakeLearner>("torch", "orbital_learner")(model, state, options);
}

}  // namespace orbital
