#pragma once

#include <span>
#include <vector>

#include "nn/learning/learner.hpp"

namespace orbital::cpu {

/// Views one position's part of an output tensor, and of its gradient.
struct Head {
  const float* values = nullptr;
  float* gradient = nullptr;
  /// Gives the place of each logit.
  std::span<const int> places{};
};

struct Heads {
  std::vector<Head> policy;
  Head value;
  /// These have no places if the network lacks them.
  Head margin;
  Head cells;
};

/// Computes the loss of docs/methods.md and its gradient, one example at a time.
class Loss {
 public:
  /// The gradient is that of a batch's mean loss, times `unit`.
  Loss(LearnerOptions options, double unit);

  /// Writes the heads' gradients where they are not zero, and adds the example's share to `losses`.
  void add(const Example& example, const Heads& heads, LearnerStep& losses);

 private:
  struct Term {
    float logit;
    float target;
    float* slope;
  };

  /// Takes the softmax of `terms_`, and clears them.
  float cross_entropy(double weight);
  float cell_loss(const Example& example, const Head& cells);

  LearnerOptions options_;
  float scale_;
  std::vector<Term> terms_;
  std::vector<float> logits_;
  std::vector<float> chances_;
};

}  // namespace orbital::cpu
