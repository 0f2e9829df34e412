#include "training/run_experiment.hpp"

#include <fmt/format.h>

#include "core/support/log.hpp"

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
    std::vector<std::string> runs;
    runs.reserve(experiment.seeds.size());
    for (const std::int64_t seed : experiment.seeds) {
      runs.push_back(experiment_run(folder, variant, seed).string());
    }
    variants.push_back({{"name", variant.name},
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
            {"openings", name_of(experiment.openings.kind)},
            {"seeds", experiment.seeds},
            {"player", experiment.player},
            {"variants", variants}};
  if (unit == "minutes") json["minutes"] = amount;
  return json;
}

ExperimentResult run_experiment(const ExperimentRequest& request) {
  const Experiment experiment = load_experiment(request.file);
  const TrainOptions options = request.options(request.folder());
  int number = 0;
  train_variants(experiment, options, [&](const Variant& variant, std::int64_t seed) {
    note(fmt::format("run {} of {}: {}, seed {}", ++number,
                     experiment.variants.size() * experiment.seeds.size(), variant.name, seed));
  });
  return {experiment, options.folder,
          compare_variants(experiment, options, request.compute.seed())};
}

}  // namespace orbital
