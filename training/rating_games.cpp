#include "training/rating_games.hpp"

#include <algorithm>

#include "core/support/stopwatch.hpp"
#include "training/match/match.hpp"
#include "training/players/player_name.hpp"
#include "training/rating/ratings.hpp"
#include "training/rating/suite.hpp"

namespace orbital {
namespace {

/// The newest checkpoint is entrant 0. It meets the best one, if there is one, and the baselines.
MatchPlan make_gauntlet(const Task& task, Share share, Resources resources) {
  const Config& config = task.config;
  const Game& game = *task.models[0]->game;
  resources.memory_bytes /= config.evaluation.baselines.size() + 2;
  MatchPlan plan{.game = &game, .seed = task.seed, .threads = resources.copies, .share = share};
  const auto enter = [&](const PlayerSpec& spec, std::int64_t games) {
    if (!plan.entrants.empty()) {
      plan.pairings.push_back({0, static_cast<int>(plan.entrants.size()), games});
    }
    plan.entrants.push_back({spec.name, player_factory(spec, game, resources)});
  };
  const int games = std::min(config.evaluation.games, config.selfplay.games);
  for (const auto& model : task.models) {
    enter({"",
           SearchOptions{.simulations = config.evaluation.sims, .backend = config.selfplay.backend},
           model},
          games + games % 2);
  }
  for (const std::string& baseline : config.evaluation.baselines) {
    enter(parse_baseline(baseline), config.evaluation.baseline_games);
  }
  if (!plan.pairings.empty()) plan.draw_openings(State(game));
  return plan;
}

struct RatingGames {
  std::vector<Tally> tallies;
  std::int64_t simulations = 0;
};

RatingGames play_share(const MatchPlan& plan, std::optional<double> seconds,
                       const OnProgress& on_progress) {
  const Stopwatch clock;
  // Rank 0 has the first pair of every pairing, and the fit needs one.
  const auto may_stop = [&](const Tally& tally) {
    return (tally.games() > 0 || plan.share.rank > 0) && tally.games() % 2 == 0;
  };
  RatingGames games;
  games.tallies = play_matches(plan, [&](const MatchGame& game) {
    games.simulations += game.played.simulations + game.played.state.steps();
    on_progress(0);
    const bool has_time = !seconds || clock.seconds() < *seconds;
    return has_time || !std::ranges::all_of(game.tallies, may_stop);
  });
  return games;
}

void add_answer(RatingGames& games, const Json& answer) {
  games.simulations += answer.at("simulations").get<std::int64_t>();
  for (std::size_t i = 0; i < games.tallies.size(); ++i) {
    games.tallies[i].add(answer.at("tallies").at(i));
  }
}

}  // namespace

Evaluation evaluate_newest(RunState& state, Team& team, const Task& task,
                           const Resources& resources, const OnProgress& on_progress) {
  team.assign(task);
  MatchPlan plan = make_gauntlet(task, team.share(), resources);
  RatingGames games = play_share(plan, task.seconds, on_progress);
  for (const Json& answer : team.collect()) add_answer(games, answer);

  // Among all that the run has rated, the baselines come first, and then the checkpoints.
  state.rated.push_back(state.generation);
  const int baselines = static_cast<int>(task.config.evaluation.baselines.size());
  const auto number_of = [&](int generation) {
    return baselines +
           static_cast<int>(std::ranges::find(state.rated, generation) - state.rated.begin());
  };
  const int models = static_cast<int>(task.models.size());
  Json scores = Json::object();
  for (Tally tally : games.tallies) {
    const bool is_best = tally.second < models;
    scores[is_best ? generation_name(state.best_generation) : plan.entrants[tally.second].name] = {
        {"score", tally.score()}, {"games", tally.games()}};
    tally.first = number_of(state.generation);
    tally.second = is_best ? number_of(state.best_generation) : tally.second - models;
    state.tallies.push_back(tally);
  }
  if (state.best_generation == 0 || games.tallies.front().score() >= 0.5) {
    state.best_generation = state.generation;
  }
  const Ratings ratings = fit_ratings(number_of(state.generation) + 1, state.tallies, 0);
  Json refitted = Json::object();
  for (const int generation : state.rated) {
    const Interval& elo = ratings.elo[number_of(generation)];
    refitted[generation_name(generation)] = {std::lround(elo.value), std::lround(elo.low),
                                             std::lround(elo.high)};
  }
  const Interval& elo = ratings.elo.back();
  Evaluation evaluation{{{"elo", elo.value},
                         {"elo_low", elo.low},
                         {"elo_high", elo.high},
                         {"scores", scores},
                         {"ratings", refitted}},
                        games.simulations};

  // For the user's eyes only: it is measured after the verdict, and counts as no work.
  if (const std::optional<Suite> suite = shipped_suite(*plan.game)) {
    const auto newest = [&](const Game&) { return plan.entrants[0].create; };
    evaluation.metrics["suite_error_rate"] =
        score_suite(*suite, newest, task.seed, plan.threads).error_rate().value;
  }
  return evaluation;
}

Json answer_rating(const Task& task, Share share, const Resources& resources) {
  const RatingGames games =
      play_share(make_gauntlet(task, share, resources), task.seconds, [](double) {});
  return {{"tallies", games.tallies}, {"simulations", games.simulations}};
}

}  // namespace orbital
