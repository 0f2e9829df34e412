#include "core/support/stopwatch.hpp"
#include "training/data/tally.hpp"
#include "training/loop/stages.hpp"
#include "training/selfplay/sampled_games.hpp"

namespace orbital {
namespace {

SampledGames play_share(const Task& task, RankShare share, const Compute& compute,
                        const OnFractionDone& on_progress) {
  const Stopwatch clock;
  const SelfPlaySettings& settings = task.config.selfplay;
  SelfPlayPlan plan = selfplay_plan(settings, task.seed, compute.threads);
  plan.share = share;
  plan.should_stop = [&] { return clock.has_passed(task.seconds); };
  const Game& game = *task.models[0]->game;
  PlayerSpec player = selfplay_player(settings, task.models[0]);
  if (task.evaluators)
    std::get<TreeSearch>(player.kind).evaluator = ForeignNetwork{&game, task.evaluators};
  return play_for_samples(game, selfplay_setup(settings, player, game, compute.on_every_thread()),
                          plan, task.config.learner.lambda, on_progress);
}

SampledGames read_share(const Json& answer, const Layout& layout) {
  SampledGames share{Samples::from_bytes(json_bytes(answer.at("samples")), layout)};
  for (const Json& game : answer.at("games")) {
    share.games.push_back({game.at(0), game.at(1), game.at(2), game.at(3), game.at(4)});
  }
  return share;
}

/// Takes a game from each rank in turn, as they were dealt out.
Samples merged_samples(std::vector<SampledGames>& shares, const Layout& layout) {
  if (shares.size() == 1) return std::move(shares[0].samples);
  Samples merged(layout);
  std::vector<std::size_t> taken(shares.size());
  for (std::size_t index = 0, found = 1; found > 0; ++index) {
    found = 0;
    for (std::size_t rank = 0; rank < shares.size(); ++rank) {
      if (index >= shares[rank].games.size()) continue;
      const std::size_t count = shares[rank].games[index].samples;
      merged.append(shares[rank].samples, taken[rank], count);
      taken[rank] += count;
      ++found;
    }
  }
  return merged;
}

void add_metrics(GenerationGames& generation, const std::vector<SampledGames>& shares) {
  std::vector<std::size_t> games_by_rank;
  Results results;
  double steps = 0;
  for (const SampledGames& share : shares) {
    games_by_rank.push_back(share.games.size());
    for (const GameFacts& game : share.games) {
      results.add(game.for_white, game.reason);
      steps += game.steps;
      generation.simulations += game.simulations;
    }
  }
  generation.metrics = results.json();
  generation.metrics.update({{"games_by_rank", games_by_rank},
                             {"positions", generation.samples.size()},
                             {"simulations", generation.simulations},
                             {"mean_steps", steps / static_cast<double>(results.games())}});
}

}  // namespace

GenerationGames play_generation(Team& team, const Task& task, const Compute& compute,
                                const OnFractionDone& on_progress) {
  const Layout& layout = task.models[0]->game->layout();
  team.assign(task);
  std::vector<SampledGames> shares;
  shares.push_back(play_share(task, team.share(), compute, on_progress));
  for (const Json& answer : team.collect()) shares.push_back(read_share(answer, layout));
  GenerationGames generation{merged_samples(shares, layout)};
  add_metrics(generation, shares);
  return generation;
}

Json answer_selfplay(const Task& task, RankShare share, const Compute& compute) {
  const SampledGames played = play_share(task, share, compute, [](double) {});
  Json games = Json::array();
  for (const GameFacts& game : played.games) {
    games.push_back({game.samples, game.simulations, game.steps, game.for_white, game.reason});
  }
  return {{"samples", bytes_json(played.samples.to_bytes())}, {"games", std::move(games)}};
}

}  // namespace orbital
