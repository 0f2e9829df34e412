#include "tools/web/levels.hpp"

namespace orbital {
namespace {

class CarelessPlayer final : public Player {
 public:
  CarelessPlayer(std::unique_ptr<Player> careful, double random_share)
      : careful_(std::move(careful)), random_share_(random_share) {}

  void new_game(std::uint64_t seed) override {
    Player::new_game(seed);
    careful_->new_game(random().bits());
  }

  Action choose(const State& state) override {
    return random().chance(random_share_) ? random().pick(state.legal_actions())
                                          : careful_->choose(state);
  }

 private:
  std::unique_ptr<Player> careful_;
  double random_share_;
};

}  // namespace

PlayerSpec weakened(PlayerSpec searcher, const Level& level) {
  // A rollout tells far less than a network does.
  constexpr std::int64_t kRolloutsForOne = 16;
  searcher.search()->simulations = level.simulations * (searcher.model() ? 1 : kRolloutsForOne);
  const auto make = [searcher, level](const Game& game,
                                      const Resources& resources) -> PlayerFactory {
    return [careful = player_factory(searcher, game, resources), level] {
      return std::make_unique<CarelessPlayer>(careful(), level.random_share);
    };
  };
  return {searcher.name, SimplePlayer{make}};
}

}  // namespace orbital
