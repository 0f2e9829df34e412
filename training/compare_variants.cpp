#include "training/compare_variants.hpp"

#include <fmt/format.h>

#include "core/registry.hpp"
#include "core/support/line_reader.hpp"
#include "core/support/log.hpp"
#include "core/support/random.hpp"
#include "training/players/player_name.hpp"
#include "training/run/run_identity.hpp"
#include "training/tournament.hpp"

namespace orbital {
namespace {

Measure measure_of(std::vector<double> by_seed, const Interval& pooled) {
  const Interval mean = replicate_interval(by_seed, pooled);
  return {std::move(by_seed), mean};
}

/// Rates `count` players in each seed's games, and pools those games.
std::vector<Measure> elo_measures(const std::vector<std::vector<Tally>>& by_seed, int count,
                                  std::optional<int> anchor) {
  std::vector<std::vector<double>> elos(count);
  std::vector<Tally> all;
  for (const std::vector<Tally>& tallies : by_seed) {
    const Ratings ratings = fit_ratings(count, tallies, anchor);
    for (int i = 0; i < count; ++i) elos[i].push_back(ratings.elo[i].value);
    all.insert(all.end(), tallies.begin(), tallies.end());
  }
  const Ratings pooled = fit_ratings(count, all, anchor);
  std::vector<Measure> measures(count);
  std::ranges::transform(elos, pooled.elo, measures.begin(), measure_of);
  return measures;
}

/// Returns the generation that was evaluated at each even point of a run's budget.
std::map<double, int> even_points(const RunPaths& run) {
  std::map<double, int> points;
  for_each_line(run.metrics(), [&](const std::string& line) {
    const Json metrics = parse_json(line);
    if (metrics.contains("point")) points[metrics["point"]] = metrics.at("generation");
  });
  return points;
}

class Comparison {
 public:
  Comparison(const Experiment& experiment, const TrainOptions& options)
      : experiment_(experiment),
        options_(options),
        game_(find_game(experiment.variants.front().config.game)) {}

  /// For each seed, every variant plays every other.
  std::vector<Measure> final_ratings() const {
    std::vector<std::vector<Tally>> by_seed;
    for (const std::int64_t seed : experiment_.seeds) {
      std::vector<PlayerSpec> players;
      players.reserve(experiment_.variants.size());
      for (const Variant& variant : experiment_.variants)
        players.push_back(player(variant, run(variant, seed).best()));
      by_seed.push_back(play(players, fmt::format("seed-{}", seed), seed));
    }
    return elo_measures(by_seed, static_cast<int>(experiment_.variants.size()), std::nullopt);
  }

  /// A generation may outlast a point of its budget, so the curve has those that every seed met.
  std::vector<CurvePoint> curve(const Variant& variant, const PlayerSpec& reference) const {
    note(fmt::format("rating {} against {}", variant.name, printable(reference.name)));
    std::map<double, std::vector<std::vector<Tally>>> by_point;
    for (const std::int64_t seed : experiment_.seeds) {
      const RunPaths paths = run(variant, seed);
      for (const auto& [point, generation] : even_points(paths)) {
        by_point[point].push_back(play(
            {player(variant, paths.checkpoints()[generation]), reference},
            fmt::format("{}-seed-{}-{}", variant.name, seed, generation_name(generation)), seed));
      }
    }
    std::vector<CurvePoint> points;
    for (const auto& [point, by_seed] : by_point) {
      if (by_seed.size() == experiment_.seeds.size())
        points.push_back({point, elo_measures(by_seed, 2, 1)[0]});
    }
    return points;
  }

  Measure error_rate(const Variant& variant) const {
    const Compute& compute = options_.compute;
    std::vector<double> rates;
    Moments mean;
    for (const std::int64_t seed : experiment_.seeds) {
      const auto players = [&](const Game& game) {
        return player_factory(player(variant, run(variant, seed).best()), game,
                              compute.on_every_thread());
      };
      const SuiteScore score = score_suite(*experiment_.suite, players,
                                           derive_seed(compute.seed(), seed), compute.threads);
      mean.add(rates.emplace_back(score.error_rate().value));
    }
    // Every seed meets the same positions, so they count once.
    Measure rate = measure_of(
        rates, wilson_interval(mean.mean(), static_cast<double>(experiment_.suite->size())));
    rate.mean.low = std::max(0.0, rate.mean.low);
    rate.mean.high = std::min(1.0, rate.mean.high);
    return rate;
  }

  void add_cpu_use(const Variant& variant, VariantResult& result) const {
    // A run that has its cores keeps them about 95% busy.
    constexpr double kStarved = 0.8;
    Moments seconds;
    double least_busy = 1;
    for (const std::int64_t seed : experiment_.seeds) {
      const auto state = newest_state(run(variant, seed));
      if (!state || !state->cpu_seconds) return;
      seconds.add(*state->cpu_seconds - state->unbudgeted_cpu_seconds);
      const double busy = *state->cpu_seconds / state->offered_seconds;
      least_busy = std::min(least_busy, busy);
      if (busy >= kStarved) continue;
      warn(fmt::format("{} did not get its cores: they were {:.0f}% busy with it{}",
                       quote(run(variant, seed).folder().string()), 100 * busy,
                       variant.config.budget.limit().first == "minutes"
                           ? "; cpu_minutes is a fairer budget on a shared machine"
                           : ""));
    }
    result.cpu_seconds = seconds.mean();
    result.cores_busy = least_busy;
  }

  /// Returns each key that a variant's runs trained with, after `auto` chose, and its learner.
  Json resolved_keys(const Variant& variant) const {
    const Config config = run_config(run(variant, experiment_.seeds.front()));
    Json keys;
    for (const ConfigKey& key : config_keys()) {
      const Json value = Json::parse(key.get(config), nullptr, false);
      keys[key.name] = value.is_discarded() ? Json(key.get(config)) : value;
    }
    keys.update({{"network", "built-in"}, {"loss", "built-in"}, {"optimizer", "built-in"}});
    if (variant.learner) keys.update(variant.learner->parts());
    return keys;
  }

 private:
  RunPaths run(const Variant& variant, std::int64_t seed) const {
    return RunPaths(variant.run_folder(options_.folder, seed));
  }

  PlayerSpec player(const Variant& variant, const Path& file) const {
    PlayerSpec spec = network_player(PlayerName("best:" + experiment_.player),
                                     OwnNetwork{load_model(file), file});
    spec.name = variant.name;
    return spec;
  }

  /// A file of games is named by all that decides them, so that a changed contest gets a new one.
  std::vector<Tally> play(const std::vector<PlayerSpec>& players, const std::string& label,
                          std::int64_t run_seed) const {
    TournamentRequest request{.players = {players.begin(), players.end()},
                              .position = {game_.name()},
                              .games = experiment_.games,
                              .openings = experiment_.openings,
                              .resumes = true,
                              .compute = options_.compute,
                              .on_progress = options_.on_progress};
    request.compute.given_seed = derive_seed(options_.compute.seed(), run_seed) >> 1U;
    Json contest{experiment_.games, request.compute.seed(), name_of(experiment_.opening_kind),
                 opening_source(experiment_.openings, game_).book};
    for (const PlayerSpec& spec : players) contest.push_back({spec.name, player_checksum(spec)});
    create_directories(options_.folder / "games");
    request.out = options_.folder / "games" /
                  fmt::format("{}-{:08x}.jsonl", label, checksum(json_line(contest)) >> 32U);
    return tournament(request).table.standings.scorer.tallies();
  }

  const Experiment& experiment_;
  const TrainOptions& options_;
  const Game& game_;
};

void drop_shared_keys(std::vector<VariantResult>& results) {
  const Json all = results[0].differs;
  for (const auto& entry : all.items()) {
    const auto has_it = [&](const VariantResult& other) {
      return other.differs[entry.key()] == entry.value();
    };
    if (!std::ranges::all_of(results, has_it)) continue;
    for (VariantResult& result : results) result.differs.erase(entry.key());
  }
}

}  // namespace

std::vector<VariantResult> compare_variants(const Experiment& experiment,
                                            const std::optional<PlayerSpec>& reference,
                                            const TrainOptions& options) {
  const Comparison comparison(experiment, options);
  std::vector<VariantResult> results(experiment.variants.size());
  const std::vector<Measure> elos =
      results.size() > 1 ? comparison.final_ratings() : std::vector<Measure>();
  for (std::size_t i = 0; i < results.size(); ++i) {
    const Variant& variant = experiment.variants[i];
    if (!elos.empty()) results[i].elo = elos[i];
    if (experiment.suite) results[i].error_rate = comparison.error_rate(variant);
    if (reference) results[i].curve = comparison.curve(variant, *reference);
    comparison.add_cpu_use(variant, results[i]);
    results[i].differs = comparison.resolved_keys(variant);
  }
  drop_shared_keys(results);
  return results;
}

}  // namespace orbital
