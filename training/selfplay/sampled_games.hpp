#pragma once

#include "training/config/config.hpp"
#include "training/players/player_spec.hpp"
#include "training/selfplay/selfplay.hpp"

namespace orbital {

PlayerSpec selfplay_player(const SelfPlaySettings& settings, std::shared_ptr<const Model> model);
/// The player has its own simulations and back end, and `settings` give the rest.
SearchSetup selfplay_setup(const SelfPlaySettings& settings, const PlayerSpec& player,
                           const Game& game, const Resources& resources);
inline SearchSetup selfplay_setup(const SelfPlaySettings& settings,
                                  const std::shared_ptr<const Model>& model,
                                  const Resources& resources) {
  return selfplay_setup(settings, selfplay_player(settings, model), *model->game, resources);
}
SelfPlayPlan selfplay_plan(const SelfPlaySettings& settings, std::uint64_t seed, int threads);

bool has_fixed_budget(const PlayerSpec& spec);

/// A network that always played its best step would repeat one game. The result searches with
/// Gumbel noise, as in training, or else samples its steps from its policy.
PlayerSpec with_randomness(PlayerSpec spec);

/// The player must have a fixed number of simulations.
SearchSetup noisy_setup(const PlayerSpec& spec, const Game& game, const Resources& resources);

struct GameFacts {
  std::size_t samples = 0;
  std::int64_t simulations = 0;
  int steps = 0;
  int for_white = 0;
  std::string reason;
};

/// Holds games in their order, as training keeps them.
struct SampledGames {
  Samples samples;
  std::vector<GameFacts> games{};
};

/// Receives the fraction of the work that is done, from any thread.
using OnFractionDone = std::function<void(double done)>;

SampledGames play_for_samples(
    const Game& game, const SearchSetup& setup, const SelfPlayPlan& plan, double lambda,
    const OnFractionDone& on_progress = [](double) {});

}  // namespace orbital
