#include "search/baselines.hpp"

#include <algorithm>
#include <vector>

namespace orbital {
namespace {

constexpr int kWon = 1'000'000;
constexpr int kLargestHeuristic = kWon / 4;
constexpr int kInfinite = 2 * kWon;

class AlphaBeta {
 public:
  AlphaBeta(State& state, int turns, bool uses_heuristic)
      : state_(state),
        first_step_(state.steps()),
        last_turn_(state.turns() + turns),
        uses_heuristic_(uses_heuristic),
        cutoffs_(state.game().layout().actions()) {}

  /// The best value that the mover can reach, exact if it lies between `alpha` and `beta`.
  int value(int alpha, int beta) {
    const ActionList legal = state_.legal_actions();
    std::vector<Action> ordered(legal.begin(), legal.end());
    std::ranges::sort(ordered, {},
                      [&](Action action) { return std::pair(-cutoffs_[action], action); });
    int best = -kInfinite;
    for (const Action action : ordered) {
      best = std::max(best, value_after(action, std::max(alpha, best), beta));
      if (best >= beta) {
        ++cutoffs_[action];
        break;
      }
    }
    return best;
  }

  /// The value of a step for the player who makes it.
  int value_after(Action action, int alpha, int beta) {
    const Side mover = state_.to_move();
    state_.play(action);
    const bool moves_again = state_.to_move() == mover;
    int found = 0;
    if (state_.finished()) {
      // Sooner wins and later losses are better.
      found = state_.result()->value_for(mover) * (kWon - (state_.steps() - first_step_));
    } else if (state_.turns() >= last_turn_) {
      found = (moves_again ? 1 : -1) * horizon_value();
    } else {
      found = moves_again ? value(alpha, beta) : -value(-beta, -alpha);
    }
    state_.undo();
    return found;
  }

 private:
  int horizon_value() const {
    return uses_heuristic_ ? std::clamp(state_.heuristic(), -kLargestHeuristic, kLargestHeuristic)
                           : 0;
  }

  State& state_;
  int first_step_;
  int last_turn_;
  bool uses_heuristic_;
  /// How often each action has refuted a line. Trying those first prunes more.
  std::vector<std::int64_t> cutoffs_;
};

class AlphaBetaPlayer final : public Player {
 public:
  AlphaBetaPlayer(int depth, bool uses_heuristic)
      : depth_(depth), uses_heuristic_(uses_heuristic) {}

  Action choose(const State& state) override {
    const ActionList legal = state.legal_actions();
    if (legal.size() == 1) return legal[0];
    std::vector<Action> shuffled(legal.begin(), legal.end());
    random().shuffle(shuffled);
    State scratch = state;
    AlphaBeta search(scratch, depth_, uses_heuristic_);
    Action best = shuffled.front();
    int best_value = -kInfinite;
    for (const Action action : shuffled) {
      const int value = search.value_after(action, best_value, kInfinite);
      if (value > best_value) {
        best_value = value;
        best = action;
      }
    }
    return best;
  }

 private:
  int depth_;
  bool uses_heuristic_;
};

class RandomPlayer final : public Player {
 public:
  Action choose(const State& state) override { return random().pick(state.legal_actions()); }
};

}  // namespace

std::unique_ptr<Player> make_random_player() { return std::make_unique<RandomPlayer>(); }

std::unique_ptr<Player> make_greedy_player() { return std::make_unique<AlphaBetaPlayer>(2, false); }

std::unique_ptr<Player> make_alphabeta_player(int depth) {
  return std::make_unique<AlphaBetaPlayer>(depth, true);
}

int forced_outcome(State& state, int turns) {
  if (state.finished()) return state.result()->value_for(state.to_move());
  return std::clamp(AlphaBeta(state, turns, false).value(-1, 1), -1, 1);
}

}  // namespace orbital
