#include "training/study/experiment_result.hpp"

namespace orbital {
namespace {

Json measure_json(const std::optional<Measure>& measure) {
  if (!measure) return nullptr;
  return {{"mean", measure->mean.value},
          {"low", measure->mean.low},
          {"high", measure->mean.high},
          {"by_seed", measure->by_seed}};
}

}  // namespace

Json ExperimentResult::json() const {
  Json variants = Json::array();
  for (std::size_t i = 0; i < results.size(); ++i) {
    const Variant& variant = experiment.variants[i];
    Json runs;
    for (const std::int64_t seed : experiment.seeds)
      runs.push_back(variant.run_folder(folder, seed).string());
    Json curve = Json::array();
    for (const auto& [budget, elo] : results[i].curve)
      curve.push_back({{"budget", budget}, {"elo", measure_json(elo)}});
    variants.push_back({{"name", variant.name},
                        {"differs", results[i].differs},
                        {"curve", curve},
                        {"runs", runs},
                        {"cpu_seconds", or_null(results[i].cpu_seconds)},
                        {"cores_busy", or_null(results[i].cores_busy)},
                        {"elo", measure_json(results[i].elo)},
                        {"error_rate", measure_json(results[i].error_rate)}});
  }
  const Config& shared = experiment.variants.front().config;
  const auto [unit, amount] = shared.budget.limit();
  Json json{{"game", shared.game},
            {"budget", {{unit, amount}}},
            {"openings", name_of(experiment.opening_kind)},
            {"reference", or_null(experiment.reference)},
            {"report", (folder / "report.html").string()},
            {"seeds", experiment.seeds},
            {"player", experiment.player},
            {"variants", variants}};
  if (unit == "minutes") json["minutes"] = amount;
  return json;
}

}  // namespace orbital
