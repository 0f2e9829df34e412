#pragma once

#include "training/loop/budget.hpp"
#include "training/loop/evaluation_set.hpp"
#include "training/loop/trainer.hpp"
#include "training/run/run_folder.hpp"

namespace orbital {

/// These values enter derived seeds, so changing one changes every run.
enum class Purpose { Weights, SelfPlay, Batches, Calibration, Evaluation, Growth };

/// Trains `run` until its budget is spent. `on_commit` receives each generation's metrics, once the
/// generation is safe on disk.
void run_generations(const Config& config, const TrainOptions& options, Snapshot& run,
                     RunFolder& folder, Budget& budget, const EvaluationSet& evaluation_set,
                     const std::function<void(const Json&)>& on_commit);

}  // namespace orbital
