#include "training/generation_games.hpp"

#include <map>

#include "core/parallel.hpp"
#include "core/stopwatch.hpp"
#include "core/text.hpp"

namespace orbital {
namespace {

struct GameFacts {
  std::size_t samples = 0;
  std::int64_t simulations = 0;
  int steps = 0;
  int for_white = 0;
  std::string reason;
};

/// One rank's games, in their order.
struct PlayedShare {
  Samples samples;
  std::vector<GameFacts> games{};
};

PlayedShare play_share(const Task& task, Share share, const Resources& resources,
                       const OnProgress& on_progress) {
  const Stopwatch clock;
  const Config& config = task.config;
  const Game& game = *task.models[0]->game;
  SelfPlayPlan plan = selfplay_plan(config, task.seed, resources.copies);
  plan.share = share;
  plan.should_stop = [&] { return task.seconds && clock.seconds() >= *task.seconds; };

  PlayedShare all{Samples(game.layout())};
  InOrder<PlayedShare> in_order([&](PlayedShare one) {
    all.samples.append(one.samples, 0, one.samples.size());
    all.games.push_back(std::move(one.games[0]));
    on_progress(static_cast<double>(all.games.size()) /
                static_cast<double>(share.count_of(plan.games)));
  });
  self_play(State(game), selfplay_setup(config, task.models[0], resources), plan,
            [&](std::int64_t index, SelfPlayGame played) {
              const Result result = *played.state.result();
              GameFacts facts{0, played.simulations, played.state.steps(),
                              result.value_for(Side::White), std::string(result.reason)};
              Samples samples(game.layout());
              samples.add_game(std::move(played), static_cast<float>(config.learner.lambda));
              facts.samples = samples.size();
              in_order.put(index, {std::move(samples), {std::move(facts)}});
            });
  return all;
}

PlayedShare read_share(const Json& answer, const Layout& layout) {
  PlayedShare share{Samples::from_bytes(json_bytes(answer.at("samples")), layout)};
  for (const Json& game : answer.at("games")) {
    share.games.push_back({game.at(0), game.at(1), game.at(2), game.at(3), game.at(4)});
  }
  return share;
}

/// Takes a game from each rank in turn, as they were dealt out.
Samples merged_samples(const std::vector<PlayedShare>& shares, const Layout& layout) {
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

void add_metrics(GenerationGames& generation, const std::vector<PlayedShare>& shares) {
  std::vector<std::size_t> games_by_rank;
  std::map<int, std::int64_t> outcomes;
  std::map<std::string, std::int64_t> reasons;
  std::int64_t games = 0;
  double steps = 0;
  for (const PlayedShare& share : shares) {
    games_by_rank.push_back(share.games.size());
    for (const GameFacts& game : share.games) {
      ++games;
      ++outcomes[game.for_white];
      ++reasons[game.reason];
      steps += game.steps;
      generation.simulations += game.simulations;
    }
  }
  generation.metrics = {{"games", games},
                        {"games_by_rank", games_by_rank},
                        {"positions", generation.samples.size()},
                        {"simulations", generation.simulations},
                        {"white_wins", outcomes[1]},
                        {"draws", outcomes[0]},
                        {"black_wins", outcomes[-1]},
                        {"reasons", reasons},
                        {"mean_steps", steps / static_cast<double>(games)}};
}

}  // namespace

PlayerSpec configured_player(const Config& config, std::shared_ptr<const Model> model,
                             std::int64_t simulations) {
  SearchOptions search{.simulations = simulations};
  if (config.selfplay.backend != "auto") {
    search.backend = static_cast<BackendKind>(
        read_choice("selfplay.backend", config.selfplay.backend, backend_names()));
  }
  return {"", search, std::move(model)};
}

SearchSetup selfplay_setup(const Config& config, std::shared_ptr<const Model> model,
                           const Resources& resources) {
  const Game& game = *model->game;
  SearchSetup setup = search_setup(
      configured_player(config, std::move(model), config.selfplay.sims), game, resources);
  setup.settings.selection = Selection::Gumbel;
  setup.settings.noise = true;
  setup.settings.considered = config.selfplay.considered;
  setup.settings.value_scale = static_cast<float>(config.selfplay.value_scale);
  return setup;
}

SelfPlayPlan selfplay_plan(const Config& config, std::uint64_t seed, int threads) {
  return {.games = config.selfplay.games,
          .seed = seed,
          .threads = threads,
          .opening_steps = config.selfplay.opening_steps,
          .opening_redraws = config.selfplay.opening_redraws,
          .explore = config.selfplay.explore};
}

GenerationGames play_generation(Team& team, const Task& task, const Resources& resources,
                                const OnProgress& on_progress) {
  const Layout& layout = task.models[0]->game->layout();
  team.assign(task);
  std::vector<PlayedShare> shares;
  shares.push_back(play_share(task, team.share(), resources, on_progress));
  for (const Json& answer : team.collect()) shares.push_back(read_share(answer, layout));
  GenerationGames generation{merged_samples(shares, layout)};
  add_metrics(generation, shares);
  return generation;
}

Json answer_selfplay(const Task& task, Share share, const Resources& resources) {
  const PlayedShare played = play_share(task, share, resources, [](double) {});
  Json games = Json::array();
  for (const GameFacts& game : played.games) {
    games.push_back({game.samples, game.simulations, game.steps, game.for_white, game.reason});
  }
  return {{"samples", bytes_json(played.samples.to_bytes())}, {"games", std::move(games)}};
}

}  // namespace orbital
