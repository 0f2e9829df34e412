#pragma once

#include "training/loop/trainer.hpp"
#include "training/study/experiment_file.hpp"

namespace orbital {

struct Measure {
  /// The values follow the order of the experiment's seeds.
  std::vector<double> by_seed;
  /// Covers the spread between the seeds, and is never narrower than chance in the games or the
  /// positions alone would make it.
  Interval mean;
};

struct VariantResult {
  /// Elo is relative to the mean of all variants. A lone variant has none.
  std::optional<Measure> elo;
  /// The error rate needs a suite.
  std::optional<Measure> error_rate;
  /// This is the mean of the variant's runs, if all of them recorded it.
  std::optional<double> cpu_seconds;
  /// The most starved run got this fraction of the CPU time that its threads could have had.
  std::optional<double> cores_busy;
};

/// Returns the folder in which the experiment in `folder` keeps one run.
Path experiment_run(const Path& folder, const Variant& variant, std::int64_t seed);

/// Trains what is not finished yet, one run at a time, under `options.folder`. It takes all
/// variants for each seed in turn, so that a machine whose speed drifts favours none. Throws
/// FolderTaken, before any training, if the runs there could not be compared fairly.
void train_variants(const Experiment& experiment, const TrainOptions& options,
                    const std::function<void(const Variant&, std::int64_t seed)>& on_run);

/// For each seed, plays every variant against every other and scores each on the suite.
std::vector<VariantResult> compare_variants(const Experiment& experiment,
                                            const TrainOptions& options, std::uint64_t seed);

}  // namespace orbital
