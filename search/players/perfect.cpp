#include "search/players/perfect.hpp"

namespace orbital {
namespace {

class PerfectPlayer final : public Player {
 public:
  explicit PerfectPlayer(std::unique_ptr<Solver> solver) : solver_(std::move(solver)) {}

  void new_game(std::uint64_t seed) override {
    Player::new_game(seed);
    solver_->forget();
  }

  Action choose(const State& state) override {
    warn_if_slow(*solver_, state);
    return solver_->best_step(state, random());
  }

 private:
  std::unique_ptr<Solver> solver_;
};

}  // namespace

std::unique_ptr<Player> make_perfect_player(std::unique_ptr<Solver> solver) {
  return std::make_unique<PerfectPlayer>(std::move(solver));
}

}  // namespace orbital
