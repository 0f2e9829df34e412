#pragma once

#include <functional>

#include "core/support/stopwatch.hpp"
#include "training/config/config.hpp"
#include "training/players/resources.hpp"
#include "training/study/corpus.hpp"

namespace orbital {

struct Imitation {
  Model model;
  /// A pass is one epoch over the positions.
  double passes = 0;
  /// In this fraction of the held-out positions, the model's likeliest step is the record's.
  std::optional<double> held_out_accuracy{};
};

/// Trains `model` on a corpus: for `generations` passes if those are set, and otherwise for
/// `learner.reuse` of them, or until `clock` reaches `minutes`. `on_progress` gets from 0 to 1.
Imitation imitate(Model model, const Corpus& corpus, const Config& config, const Compute& compute,
                  const Stopwatch& clock, const std::function<void(double)>& on_progress);

}  // namespace orbital
