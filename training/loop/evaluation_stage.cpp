#include <algorithm>

#include "core/registry.hpp"
#include "core/support/stopwatch.hpp"
#include "training/arena/doubt.hpp"
#include "training/arena/match.hpp"
#include "training/cluster/team.hpp"
#include "training/loop/stages.hpp"
#include "training/players/player_name.hpp"

namespace orbital {
namespace {

Shortlists draw_share(const Task& task, RankShare share, int threads) {
  const Stopwatch clock;
  const auto is_late = [&] { return clock.has_passed(task.seconds); };
  return draw_shortlists(State(find_game(task.config.game)), task.models,
                         {task.details, task.seed, threads, is_late}, share);
}

/// Every rank draws candidates for its share of the openings.
Shortlists shared_shortlists(Team& team, const Task& task, int threads) {
  team.assign(task);
  Shortlists all = draw_share(task, team.share(), threads);
  for (const Json& answer : team.collect()) {
    for (const Json& entry : answer)
      all[entry.at(0).get<std::int64_t>()].push_back({entry.at(1), entry.at(2)});
  }
  return all;
}

/// Choosing openings takes at most this fraction of an evaluation's time.
constexpr double kOpeningsShare = 0.4;

/// A rank sends this to the leader for each game.
struct Outcome {
  int opponent = 0;
  std::int64_t round = 0;
  int for_white = 0;
  std::uint64_t fingerprint = 0;
  std::int64_t simulations = 0;
  /// Only an outside engine forfeits, and only the leader runs those.
  bool is_forfeit = false;

  auto operator<=>(const Outcome&) const = default;
};

Resources share_of_each(const Compute& compute, const Task& task) {
  return compute.on_every_thread(task.models.size() + task.config.evaluation.baselines.size());
}

/// Entrant 0 is the newest model. The earlier ones follow it.
MatchPlan plan_with_models(const Task& task, const Resources& resources) {
  MatchPlan plan{.game = task.models[0]->game, .seed = task.seed, .threads = resources.copies};
  for (const auto& model : task.models) plan.enter(rated_player(task.config, model), resources);
  return plan;
}

/// The other ranks read no file and start no program.
bool needs_leader(const PlayerSpec& baseline) {
  return baseline.model() || baseline.is<PerfectPlay>() || baseline.is<OutsideEngine>();
}

std::vector<Outcome> play_own_games(const MatchPlan& plan, std::optional<double> seconds,
                                    const OnFractionDone& on_progress) {
  const Stopwatch clock;
  std::vector<Outcome> outcomes;
  std::vector<std::int64_t> counts(plan.pairings.size());
  // Each pairing needs whole pairs, and at least its first.
  const auto may_stop = [&] {
    for (std::size_t i = 0; i < counts.size(); ++i) {
      const Pairing& pairing = plan.pairings[i];
      if (counts[i] % 2 == 1 ? counts[i] < pairing.games
                             : counts[i] == 0 && pairing.share.rank == 0)
        return false;
    }
    return true;
  };
  play_matches(plan, [&](const MatchGame& game) {
    outcomes.push_back({plan.pairings[game.pairing].second, game.round, game.scored.for_white,
                        game.scored.fingerprint,
                        game.played.simulations + game.played.state.steps(),
                        game.scored.is_forfeit});
    ++counts[game.pairing];
    on_progress(0);
    return !clock.has_passed(seconds) || !may_stop();
  });
  return outcomes;
}

}  // namespace

PlayerSpec rated_player(const Config& config, std::shared_ptr<const Model> model) {
  return model_player({std::move(model)},
                      {.simulations = config.evaluation.sims, .backend = config.selfplay.backend});
}

EvaluationGames play_evaluation(Team& team, Task task, const std::vector<std::int64_t>& games,
                                const EvaluationSet& evaluation_set, const Compute& compute,
                                const OnFractionDone& on_progress) {
  const Stopwatch clock;
  const Resources each = share_of_each(compute, task);
  MatchPlan plan = plan_with_models(task, each);
  for (int i = 0; i < std::ssize(games); ++i)
    plan.pairings.push_back({0, i + 1, games[i], {}, team.share()});
  std::vector<bool> is_shared(games.size(), true);
  for (const PlayerSpec& baseline : evaluation_set.baselines) {
    is_shared.push_back(!needs_leader(baseline));
    plan.pairings.push_back({0,
                             static_cast<int>(plan.entrants.size()),
                             task.config.evaluation.baseline_games,
                             {},
                             is_shared.back() ? team.share() : RankShare{}});
    plan.enter(baseline, each);
  }
  if (team.share().ranks > 1) {
    plan.shortlists = [&](const Judges& judges, int count, std::optional<double> seconds) {
      return shared_shortlists(
          team, {Task::Work::Openings, task.config, judges, task.seed, seconds, count},
          compute.threads);
    };
  }
  plan.draw_openings(State(*plan.game), evaluation_set.openings, kMostOpenings,
                     task.seconds ? std::optional(kOpeningsShare * *task.seconds) : std::nullopt);

  if (task.seconds) *task.seconds -= clock.seconds();
  for (std::size_t i = 0; i < is_shared.size() && team.share().ranks > 1; ++i) {
    const Pairing& pairing = plan.pairings[i];
    if (is_shared[i]) task.details.push_back({pairing.second, pairing.games, *pairing.openings});
  }
  team.assign(task);
  std::vector<Outcome> outcomes = play_own_games(plan, task.seconds, on_progress);
  for (const Json& answer : team.collect()) {
    for (const Json& game : answer)
      outcomes.push_back({game.at(0), game.at(1), game.at(2), game.at(3), game.at(4)});
  }

  std::ranges::sort(outcomes);
  Scorer scorer;
  std::int64_t simulations = 0;
  for (const Outcome& game : outcomes) {
    const int white = game.round % 2 == 0 ? 0 : game.opponent;
    scorer.add({white, game.opponent - white, game.for_white, game.fingerprint, game.is_forfeit});
    simulations += game.simulations;
  }
  return {scorer.tallies(), simulations};
}

Json answer_openings(const Task& task, RankShare share, const Compute& compute) {
  Json answer = Json::array();
  for (const auto& [number, candidates] : draw_share(task, share, compute.threads)) {
    for (const Candidate& candidate : candidates)
      answer.push_back({number, candidate.actions, candidate.hash});
  }
  return answer;
}

Json answer_evaluation(const Task& task, RankShare share, const Compute& compute) {
  const Resources each = share_of_each(compute, task);
  MatchPlan plan = plan_with_models(task, each);
  const int models = static_cast<int>(plan.entrants.size());
  for (const Json& json : task.details) {
    const int opponent = json.at(0);
    const auto openings = std::make_shared<std::vector<Opening>>();
    json.at(2).get_to(*openings);
    plan.pairings.push_back({0, opponent, json.at(1), openings, share});
    if (opponent < models) continue;
    plan.entrants.resize(opponent);
    plan.enter(read_player(PlayerName(task.config.evaluation.baselines.at(opponent - models))),
               each);
  }
  Json answer = Json::array();
  for (const Outcome& game : play_own_games(plan, task.seconds, [](double) {})) {
    answer.push_back(
        {game.opponent, game.round, game.for_white, game.fingerprint, game.simulations});
  }
  return answer;
}

}  // namespace orbital
