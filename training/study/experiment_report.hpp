#pragma once

#include "training/report/html.hpp"
#include "training/study/experiment_result.hpp"

namespace orbital {

/// Has a row for each variant, with the keys in which the variants differ and its results.
TextRows result_rows(const ExperimentResult& result);
/// Says in a sentence how the results were measured.
std::string experiment_conditions(const Experiment& experiment);

/// Writes `results.csv` and `report.html`, and with a reference `curves.csv` and `curves.svg`.
void write_experiment_files(const ExperimentResult& result);

}  // namespace orbital
