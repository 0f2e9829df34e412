#include "training/selfplay/sampled_games.hpp"

#include "core/support/parallel.hpp"

namespace orbital {

PlayerSpec selfplay_player(const SelfPlaySettings& settings, std::shared_ptr<const Model> model) {
  return model_player(
      {std::move(model)},
      {.simulations = settings.sims, .selection = Selection::Gumbel, .backend = settings.backend});
}

SearchSetup selfplay_setup(const SelfPlaySettings& settings, const PlayerSpec& player,
                           const Game& game, const Resources& resources) {
  SearchSetup setup = noisy_setup(player, game, resources);
  setup.settings.considered = settings.considered;
  setup.settings.value_scale = static_cast<float>(settings.value_scale);
  return setup;
}

SelfPlayPlan selfplay_plan(const SelfPlaySettings& settings, std::uint64_t seed, int threads) {
  return {.games = settings.games,
          .seed = seed,
          .threads = threads,
          .opening_steps = settings.opening_steps,
          .opening_redraws = settings.opening_redraws,
          .explore = settings.explore,
          .decided_share = settings.decided_share,
          .restarts = settings.restarts};
}

bool has_fixed_budget(const PlayerSpec& spec) {
  return spec.is<TreeSearch>() && !spec.search().milliseconds && spec.search().simulations != 0;
}

PlayerSpec with_randomness(PlayerSpec spec) {
  if (spec.own_game() == nullptr) return spec;
  SearchOptions& search = spec.search();
  if (!search.selection && !search.exploration && has_fixed_budget(spec))
    search.selection = Selection::Gumbel;
  const bool has_noise = search.selection == Selection::Gumbel && has_fixed_budget(spec);
  if (!has_noise && !search.temperature) search.temperature = 1;
  return spec;
}

SearchSetup noisy_setup(const PlayerSpec& spec, const Game& game, const Resources& resources) {
  SearchSetup setup = search_setup(spec, game, resources);
  setup.settings.noise = true;
  return setup;
}

SampledGames play_for_samples(const Game& game, const SearchSetup& setup, const SelfPlayPlan& plan,
                              double lambda, const std::function<void(double)>& on_progress) {
  SampledGames all{Samples(game.layout())};
  InOrder<SampledGames> in_order([&](SampledGames game_samples) {
    all.samples.append(game_samples.samples, 0, game_samples.samples.size());
    all.games.push_back(std::move(game_samples.games[0]));
    on_progress(static_cast<double>(all.games.size()) /
                static_cast<double>(plan.share.count_of(plan.games)));
  });
  self_play(State(game), setup, plan, [&](std::int64_t index, SelfPlayGame played) {
    const Result result = *played.state.result();
    GameFacts facts{0, played.simulations, played.state.steps(), result.value_for(Side::White),
                    std::string(result.reason)};
    Samples samples(game.layout());
    samples.add_game(std::move(played), static_cast<float>(lambda));
    facts.samples = samples.size();
    in_order.put(index, {std::move(samples), {std::move(facts)}});
  });
  return all;
}

}  // namespace orbital
