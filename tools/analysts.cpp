#include "tools/analysts.hpp"

#include "core/log.hpp"

namespace orbital {

AnalystFactory analyst_factory(const PlayerSpec& spec, const Game& game, const Resources& resources,
                               std::uint64_t seed) {
  if (spec.is_perfect) {
    return [&game, bytes = resources.memory_each(), seed](int /*threads*/) -> Analyst {
      return [solver = std::shared_ptr<Solver>(make_solver(game, bytes)),
              seed](const State& state) { return exact_analysis(*solver, state, Random(seed)); };
    };
  }
  if (!spec.search) {
    return [create = spec.make(game, resources), seed](int /*threads*/) -> Analyst {
      return [player = std::shared_ptr<Player>(create()), seed](const State& state) {
        player->new_game(seed);
        return choice_analysis(*player, state);
      };
    };
  }
  SearchSetup setup = search_setup(spec, game, resources);
  if (setup.temperature > 0) warn("temperature= has no effect on an analysis");
  setup.settings.exhaustive = true;
  return [setup, seed](int threads) -> Analyst {
    return [searcher = std::make_shared<Searcher>(setup, threads), limits = setup.limits,
            seed](const State& state) {
      searcher->new_game(seed);
      return analyse(*searcher, state, limits);
    };
  };
}

}  // namespace orbital
