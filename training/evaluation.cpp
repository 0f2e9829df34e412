#include "training/evaluation.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "nn/checkpoint.hpp"
#include "training/match.hpp"
#include "training/suite.hpp"

namespace orbital {
namespace {

/// The newest checkpoint is entrant 0, and meets each of the others.
struct Gauntlet {
  MatchPlan plan;
  /// Each entrant's number among all the players that the run has rated.
  std::vector<int> rating_numbers;
};

Gauntlet make_gauntlet(const Snapshot& run, const EvaluationPlan& evaluation) {
  const Config& config = evaluation.config;
  const RunState& state = run.state;
  const Game& game = *run.model.game;
  const int baselines = static_cast<int>(config.evaluation.baselines.size());
  Resources resources = evaluation.resources;
  resources.memory_bytes /= baselines + 2;
  Gauntlet gauntlet{{.game = &game, .seed = evaluation.seed, .threads = resources.copies}, {}};
  MatchPlan& plan = gauntlet.plan;
  const auto enter = [&](const PlayerSpec& spec, int rating_number, std::int64_t games) {
    if (!plan.entrants.empty())
      plan.pairings.push_back({0, static_cast<int>(plan.entrants.size()), games});
    plan.entrants.push_back({spec.name, player_factory(spec, game, resources)});
    gauntlet.rating_numbers.push_back(rating_number);
  };
  const auto enter_checkpoint = [&](Model model, int generation, std::int64_t games) {
    const auto place = std::ranges::find(state.rated, generation) - state.rated.begin();
    enter(configured_player(config, std::move(model), generation_name(generation),
                            config.evaluation.sims),
          baselines + static_cast<int>(place), games);
  };

  enter_checkpoint(run.model, state.generation, 0);
  if (const int best = state.best_generation; best > 0) {
    const int games = std::min(config.evaluation.games, config.selfplay.games);
    enter_checkpoint(load_checkpoint(evaluation.paths.checkpoints()[best]), best,
                     games + games % 2);
  }
  for (int i = 0; i < baselines; ++i) {
    enter(parse_baseline(config.evaluation.baselines[i]), i, config.evaluation.baseline_games);
  }
  if (!plan.pairings.empty()) plan.draw_openings(State(game));
  return gauntlet;
}

}  // namespace

PlayerSpec configured_player(const Config& config, Model model, std::string name,
                             std::int64_t simulations) {
  SearchOptions search{.simulations = simulations};
  if (config.selfplay.backend != "auto") {
    search.backend = static_cast<BackendKind>(
        read_choice("selfplay.backend", config.selfplay.backend, backend_names()));
  }
  return {std::move(name), search, std::make_shared<Model>(std::move(model))};
}

Evaluation evaluate_newest(Snapshot& run, const EvaluationPlan& plan) {
  RunState& state = run.state;
  state.rated.push_back(state.generation);
  const Gauntlet gauntlet = make_gauntlet(run, plan);
  Evaluation evaluation;
  const auto has_whole_pairs = [](const Tally& tally) {
    return tally.games() > 0 && tally.games() % 2 == 0;
  };
  std::vector<Tally> tallies = play_matches(gauntlet.plan, [&](const MatchGame& game) {
    evaluation.simulations += game.played.simulations + game.played.state.steps();
    return !(plan.should_stop() && std::ranges::all_of(game.tallies, has_whole_pairs));
  });

  if (state.best_generation == 0 || tallies.front().score() >= 0.5) {
    state.best_generation = state.generation;
  }
  Json scores = Json::object();
  for (Tally& tally : tallies) {
    scores[gauntlet.plan.entrants[tally.second].name] = {{"score", tally.score()},
                                                         {"games", tally.games()}};
    tally.first = gauntlet.rating_numbers[tally.first];
    tally.second = gauntlet.rating_numbers[tally.second];
    state.tallies.push_back(tally);
  }
  const Interval elo = fit_ratings(gauntlet.rating_numbers[0] + 1, state.tallies, 0).elo.back();
  evaluation.metrics = {
      {"elo", elo.value}, {"elo_low", elo.low}, {"elo_high", elo.high}, {"scores", scores}};

  // For the user's eyes only: it is measured after the verdict, and counts as no work.
  if (const std::optional<Suite> suite = shipped_suite(*run.model.game)) {
    const auto newest = [&](const Game&) { return gauntlet.plan.entrants[0].create; };
    evaluation.metrics["suite_error_rate"] =
        score_suite(*suite, newest, plan.seed, gauntlet.plan.threads).error_rate().value;
  }
  return evaluation;
}

}  // namespace orbital
