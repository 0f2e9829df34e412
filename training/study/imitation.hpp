#pragma once

#include "core/support/progress.hpp"
#include "core/support/stopwatch.hpp"
#include "training/config/config.hpp"
#include "training/players/resources.hpp"
#include "training/study/corpus.hpp"

namespace orbital {

/// Trains `model` on a corpus: for `generations` passes if those are set, and otherwise for
/// `learner.reuse` of them, or until `clock` reaches `minutes`. Returns the passes made.
double imitate(Model& model, const Corpus& corpus, const Config& config, const Compute& compute,
               const Stopwatch& clock, const OnProgress& on_progress);

/// In this fraction of the samples, the model's likeliest step is the record's.
double accuracy(const Model& model, const Samples& samples, const std::string& device);

}  // namespace orbital
