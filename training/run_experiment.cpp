#include "training/run_experiment.hpp"

#include <fmt/format.h>

#include "core/registry.hpp"
#include "core/support/log.hpp"
#include "core/support/random.hpp"
#include "core/support/text.hpp"
#include "training/arena/match.hpp"
#include "training/arena/ratings.hpp"
#include "training/loop/evaluation_set.hpp"
#include "training/players/player_name.hpp"
#include "training/run/run_identity.hpp"

namespace orbital {
namespace {

Path experiment_run(const Path& folder, const Variant& variant, std::int64_t seed) {
  return folder / variant.name / fmt::format("seed-{}", seed);
}

/// Pairs the models of one seed, each with every other.
MatchPlan round_robin(const Experiment& experiment, const TrainOptions& options,
                      std::int64_t run_seed) {
  const Game& game = find_game(experiment.variants.front().config.game);
  MatchPlan plan{.game = &game, .threads = options.compute.threads};
  for (const Variant& variant : experiment.variants) {
    const Path file = checkpoint_file(experiment_run(options.folder, variant, run_seed));
    plan.enter(
        network_player(PlayerName("best:" + experiment.player), OwnNetwork{load_model(file), file}),
        options.compute.on_every_thread(experiment.variants.size()));
  }

  plan.pair_all(experiment.games);
  return plan;
}

void add_cpu_use(const Experiment& experiment, const Path& folder, const Variant& variant,
                 VariantResult& result) {
  // A run that has its cores keeps them about 95% busy.
  constexpr double kStarved = 0.8;
  Moments seconds;
  double least_busy = 1;
  for (const std::int64_t seed : experiment.seeds) {
    const Path run = experiment_run(folder, variant, seed);
    const auto state = newest_state(RunPaths(run));
    if (!state || !state->cpu_seconds) return;
    seconds.add(*state->cpu_seconds);
    const double busy = *state->cpu_seconds / state->offered_seconds;
    least_busy = std::min(least_busy, busy);
    if (busy >= kStarved) continue;
    warn(fmt::format("{} did not get its cores: they were {:.0f}% busy with it{}",
                     quote(run.string()), 100 * busy,
                     variant.config.budget.limit().first == "minutes"
                         ? "; cpu_minutes is a fairer budget on a shared machine"
                         : ""));
  }
  result.cpu_seconds = seconds.mean();
  result.cores_busy = least_busy;
}

Measure measure_of(std::vector<double> by_seed, const Interval& pooled) {
  const Interval mean = replicate_interval(by_seed, pooled);
  return {std::move(by_seed), mean};
}

/// Takes all variants for each seed in turn, so that a machine whose speed drifts favours none.
/// Throws FolderTaken, before any training, if the runs there could not be compared fairly.
void train_variants(const Experiment& experiment, TrainOptions options) {
  std::vector<PlannedRun> runs;
  for (const std::int64_t seed : experiment.seeds) {
    for (Variant variant : experiment.variants) {
      if (!options.allows_programs) expect_no_programs(variant.config.evaluation);
      variant.config.seed = seed;
      runs.push_back({RunPaths(experiment_run(options.folder, variant, seed)), variant.config});
    }
  }
  expect_comparable(runs);
  for (const Variant& variant : experiment.variants)
    EvaluationSet::load(variant.config.evaluation, find_game(variant.config.game), options.compute);
  torch_inference();  // Loading LibTorch now keeps the first run from paying for it.
  for (std::size_t i = 0; i < runs.size(); ++i) {
    note(fmt::format("run {} of {}: {}, seed {}", i + 1, runs.size(),
                     experiment.variants[i % experiment.variants.size()].name,
                     runs[i].config.seed));
    options.folder = runs[i].paths.folder();
    train(runs[i].config, options);
  }
}

/// For each seed, plays every variant against every other and scores each on the suite.
std::vector<VariantResult> compare_variants(const Experiment& experiment,
                                            const TrainOptions& options) {
  const int count = static_cast<int>(experiment.variants.size());
  std::vector<std::vector<double>> elo(count);
  std::vector<std::vector<double>> error_rates(count);
  std::vector<Tally> all_tallies;
  for (std::size_t round = 0; round < experiment.seeds.size(); ++round) {
    MatchPlan plan = round_robin(experiment, options, experiment.seeds[round]);
    plan.seed = derive_seed(options.compute.seed(), round);
    if (count > 1) {
      plan.draw_openings(State(*plan.game), experiment.openings);
      double played = 0;
      const std::vector<Tally> tallies = play_matches(plan, [&](const MatchGame&) {
        const double part = ++played / static_cast<double>(plan.games());
        options.on_progress(
            (static_cast<double>(round) + part) / static_cast<double>(experiment.seeds.size()),
            "tournament");
        return true;
      });
      const Ratings ratings = fit_ratings(count, tallies);
      for (int i = 0; i < count; ++i) elo[i].push_back(ratings.elo[i].value);
      all_tallies.insert(all_tallies.end(), tallies.begin(), tallies.end());
    }
    for (int i = 0; i < count && experiment.suite; ++i) {
      const auto player = [&](const Game&) { return plan.entrants[i].create; };
      error_rates[i].push_back(
          score_suite(*experiment.suite, player, plan.seed, plan.threads).error_rate().value);
    }
  }

  std::vector<VariantResult> results(count);
  for (int i = 0; i < count; ++i) {
    add_cpu_use(experiment, options.folder, experiment.variants[i], results[i]);
  }
  if (count > 1) {
    const Ratings pooled = fit_ratings(count, all_tallies);
    for (int i = 0; i < count; ++i) results[i].elo = measure_of(elo[i], pooled.elo[i]);
  }
  for (int i = 0; i < count && experiment.suite; ++i) {
    // Every seed meets the same positions, so they count once.
    const std::int64_t positions = std::ssize(*experiment.suite);
    Moments rates;
    for (const double rate : error_rates[i]) rates.add(rate);
    const double errors = rates.mean() * static_cast<double>(positions);
    Measure rate = measure_of(error_rates[i], share_interval(std::llround(errors), positions));
    rate.mean.low = std::max(0.0, rate.mean.low);
    rate.mean.high = std::min(1.0, rate.mean.high);
    results[i].error_rate = std::move(rate);
  }
  return results;
}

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
      runs.push_back(experiment_run(folder, variant, seed).string());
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
  const TrainOptions options{request, request.folder()};
  train_variants(experiment, options);
  return {experiment, options.folder, compare_variants(experiment, options)};
}

}  // namespace orbital
