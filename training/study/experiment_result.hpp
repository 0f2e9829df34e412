#pragma once

#include "training/study/experiment_file.hpp"

namespace orbital {

struct Measure {
  /// The values follow the order of the experiment's seeds.
  std::vector<double> by_seed;
  /// Covers the spread between the seeds, and is never narrower than chance in the games or the
  /// positions alone would make it.
  Interval mean;
};

struct CurvePoint {
  /// Says how much of the budget was spent, in its own unit.
  double budget = 0;
  /// Elo is relative to the reference.
  Measure elo;
};

struct VariantResult {
  /// Holds its value of each key in which the variants' runs differ.
  Json differs;
  std::vector<CurvePoint> curve;
  /// Elo is relative to the mean of all variants. A lone variant has none.
  std::optional<Measure> elo;
  /// The error rate needs a suite.
  std::optional<Measure> error_rate;
  /// This is the mean of the variant's runs, if all of them recorded it.
  std::optional<double> cpu_seconds;
  /// The most starved run got this fraction of the CPU time that its threads could have had.
  std::optional<double> cores_busy;
};

struct ExperimentResult {
  Experiment experiment;
  Path folder;
  /// There is one result for each of the experiment's variants.
  std::vector<VariantResult> results;

  Json json() const;
};

}  // namespace orbital
