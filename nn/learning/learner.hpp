#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/support/module.hpp"
#include "core/support/rank_share.hpp"
#include "nn/model.hpp"

namespace orbital {

/// One training sample's place in a batch. It arrives all zero.
struct BatchRow {
  std::span<float> input;   ///< [plane, cell]
  std::span<float> legal;   ///< [action]: 1 where legal.
  std::span<float> policy;  ///< [action]
  std::span<float> wdl;     ///< For the mover.
  /// These two are empty without their heads. One that holds a NaN is left out of the loss.
  std::span<float> margin{};  ///< The mover's, as a share of the layout's range.
  std::span<float> cells{};   ///< [target, cell]
};

/// Fills row number `row` of a batch. Several threads call it at once.
using FillRow = std::function<void(int row, const BatchRow& out)>;

/// Of the learner's matrix products. The weights and the optimiser's memory are always float32.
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
  /// The pieces that a batch is cut into, or 0 for one a thread. Their gradients are summed as
  /// integers, so it changes no bit which thread or rank takes which piece.
  int shards = 0;
  /// This learner's place among several that take every step together, and how they replace their
  /// numbers by the sums of all.
  RankShare share{};
  std::function<void(std::span<std::int32_t>)> sum_over_ranks{};
};

/// What the optimiser remembers. With the parameters, it is all that a learner needs to go on
/// exactly.
struct OptimiserState {
  std::vector<float> mean;
  std::vector<float> mean_square;
  std::int64_t steps = 0;
};

struct LearnerStep {
  /// Cross-entropies, as means over the batch.
  double policy_loss = 0;
  double value_loss = 0;
  double optimiser_seconds = 0;
  /// The mean square error, and the mean cross-entropy of one cell.
  double margin_loss = 0;
  double cell_loss = 0;
};

class Learner {
 public:
  virtual ~Learner() = default;

  /// One optimiser step. Throws, leaving the weights as they were, if the gradient is not finite.
  virtual LearnerStep step(const FillRow& fill, double learning_rate) = 0;
  virtual std::vector<float> parameters() const = 0;
  /// Learners that take their steps together must also ask for this together.
  virtual OptimiserState optimiser_state() const = 0;
};

using ChoosePrecision = Precision (*)(const LearnerOptions&);

/// What a learner with these options uses on this machine. It is never `Auto`.
inline Precision torch_precision(const LearnerOptions& options) {
  return module_value<ChoosePrecision>("torch", "orbital_precision")(options);
}

using MakeLearner = std::unique_ptr<Learner> (*)(const Model&, const OptimiserState&,
                                                 const LearnerOptions&);

/// An empty `state` starts a new optimiser.
inline std::unique_ptr<Learner> torch_learner(const Model& model, const OptimiserState& state,
                                              const LearnerOptions& options) {
  return module_value<MakeLearner>("torch", "orbital_learner")(model, state, options);
}

}  // namespace orbital
