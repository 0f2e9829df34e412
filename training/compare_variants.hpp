#pragma once

#include "training/loop/trainer.hpp"
#include "training/study/experiment_result.hpp"

namespace orbital {

/// Compares the finished runs of an experiment in the folder of `options`. All games go to files
/// there, and none is played twice. With a `reference`, the results have curves.
std::vector<VariantResult> compare_variants(const Experiment& experiment,
                                            const std::optional<PlayerSpec>& reference,
                                            const TrainOptions& options);

}  // namespace orbital
