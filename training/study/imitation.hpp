#pragma once

#include <functional>

#include "core/support/stopwatch.hpp"
#include "training/config/config.hpp"
#include "training/players/resources.hpp"
#include "training/study/corpus.hpp"

namespace orbital {

struct Imitation {
  Model model;
  /// How often it went through the positions.
  double passes = 0;
  /// The share of held-out positions in which its likeliest step is the record's.
  std::optional<double> held_out_accuracy{};
};

/// Trains `model` on a corpus: for `generations` passes if those are set, and otherwise for
/// `learner.reuse` of them, or until `clock` reaches `minutes`. `on_progress` gets from 0 to 1.
Imitation imitate(Model model, const Corpus& corpus, const Config& config, const Compute& compute,
                  const Stopwatch& clock, const std::function<void(double)>& on_progress);

}  // namespace orbital
