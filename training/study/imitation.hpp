#pragma once

#include "core/support/progress.hpp"
#include "core/support/stopwatch.hpp"
#include "training/config/config.hpp"
#include "training/loop/user_learner.hpp"
#include "training/players/resources.hpp"
#include "training/study/corpus.hpp"

namespace orbital {

/// Trains `model` on a corpus: for `generations` passes if those are set, and otherwise for
/// `learner.reuse` of them, or until `clock` reaches `minutes`. Returns the passes made.
/// A `user_learner` that has begun takes the built-in learner's place.
double imitate(Model& model, const Corpus& corpus, const Config& config, const Compute& compute,
               UserLearner* user_learner, const Stopwatch& clock, const OnProgress& on_progress);

struct HeldOutFit {
  /// In this fraction of the samples, the model's likeliest step is the record's.
  double accuracy = 0;
  /// The losses are mean cross-entropies. That of the value needs games with results.
  double policy_loss = 0;
  std::optional<double> value_loss{};
};

/// Runs the model in float, so that int8's rounding adds no noise.
HeldOutFit held_out_fit(const Model& model, const Samples& samples, const Compute& compute);

}  // namespace orbital
