#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/support/json.hpp"
#include "training/config/config.hpp"
#include "training/run/run_paths.hpp"

namespace orbital {

/// Says in a sentence whether a run still improves, from the metrics of a rated generation.
std::string progress_verdict(const Json& metrics);

/// Sums up a generation for whoever watches a run train.
std::string generation_view(const Json& metrics);

/// Keeps a run's `report.html` and its TensorBoard events up to date. Both follow from
/// `metrics.jsonl` alone, so resuming makes them anew.
class RunReport {
 public:
  /// Takes up the metrics that the run has so far.
  RunReport(RunPaths paths, Config config);

  void add(const Json& metrics);
  /// While a run trains, its page reloads itself.
  void write_page(bool is_finished) const;

 private:
  struct Row {
    int generation = 0;
    double seconds = 0;
    /// The keys are TensorBoard tags, such as `loss/policy`.
    std::map<std::string, double> scalars{};
  };

  /// Returns the generation's TensorBoard event.
  std::string take(const Json& metrics);
  void take_ratings(const Json& ratings);
  std::string chart(const std::string& title, const std::string& group, bool from_zero) const;

  RunPaths paths_;
  Config config_;
  Path events_;
  /// Keeps every `stride_`th generation, the rated ones and the newest, so that a page stays small.
  std::vector<Row> rows_;
  int stride_ = 1;
  double games_ = 0;
  int best_generation_ = 0;
  std::string verdict_;
};

}  // namespace orbital
