#include "search/solver/perfect.hpp"

#include "search/solver/solver.hpp"

namespace orbital {
namespace {

class PerfectPlayer final : public Player {
 public:
  PerfectPlayer(const Game& game, std::size_t memory_bytes)
      : solver_(make_solver(game, memory_bytes)) {}

  Action choose(const State& state) override {
    warn_if_slow(*solver_, state);
    return solver_->best_step(state, random());
  }

 private:
  std::unique_ptr<Solver> solver_;
};

}  // namespace

std::unique_ptr<Player> make_perfect_player(const Game& game, std::size_t memory_bytes) {
  return std::make_unique<PerfectPlayer>(game, memory_bytes);
}

}  // namespace orbital
