#include "training/run_experiment.hpp"

#include <fmt/format.h>

#include "core/registry.hpp"
#include "core/support/log.hpp"
#include "training/arena/resolve.hpp"
#include "training/compare_variants.hpp"
#include "training/loop/evaluation_set.hpp"
#include "training/run/run_identity.hpp"
#include "training/study/experiment_report.hpp"

namespace orbital {
namespace {

/// The reference is started once, so that a broken one fails before any training.
std::optional<PlayerSpec> reference_of(const Experiment& experiment, const RunOptions& options) {
  if (!experiment.reference) return std::nullopt;
  if (!options.allows_programs) expect_no_program("reference", *experiment.reference);
  const Game& game = find_game(experiment.variants.front().config.game);
  PlayerSpec reference = resolve(*experiment.reference, &game, options.compute);
  player_factory(reference, game, options.compute.on_every_thread())();
  return reference;
}

/// Takes all variants for each seed in turn, so that a machine whose speed drifts favours none.
/// Throws FolderTaken, before any training, if the runs there could not be compared fairly.
void train_variants(const Experiment& experiment, TrainOptions options) {
  std::vector<PlannedRun> runs;
  for (const std::int64_t seed : experiment.seeds) {
    for (Variant variant : experiment.variants) {
      if (!options.allows_programs) expect_no_programs(variant.config.evaluation);
      variant.config.seed = seed;
      runs.push_back({RunPaths(variant.run_folder(options.folder, seed)), variant.config});
    }
  }
  expect_comparable(runs);
  for (const Variant& variant : experiment.variants) {
    EvaluationSet::load(variant.config.evaluation, find_game(variant.config.game), options.compute);
    if (variant.learner) variant.learner->begin(variant.config, options.compute);
  }
  torch_inference();  // Loading LibTorch now keeps the first run from paying for it.
  for (std::size_t i = 0; i < runs.size(); ++i) {
    const Variant& variant = experiment.variants[i % experiment.variants.size()];
    options.learner = variant.learner;
    note(fmt::format("run {} of {}: {}, seed {}", i + 1, runs.size(), variant.name,
                     runs[i].config.seed));
    options.folder = runs[i].paths.folder();
    train(runs[i].config, options);
  }
}

}  // namespace

ExperimentResult run_experiment(const ExperimentRequest& request) {
  const Experiment experiment = load_experiment(request.file, request.variants);
  const TrainOptions options{request, request.folder()};
  const std::optional<PlayerSpec> reference = reference_of(experiment, options);
  train_variants(experiment, options);
  ExperimentResult result{experiment, options.folder,
                          compare_variants(experiment, reference, options)};
  write_experiment_files(result);
  return result;
}

}  // namespace orbital
