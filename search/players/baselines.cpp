#include "search/players/baselines.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <vector>

#include "core/playout.hpp"
#include "core/support/call.hpp"
#include "core/support/log.hpp"
#include "core/support/stopwatch.hpp"

namespace orbital {
namespace {

constexpr int kWinScore = 1'000'000;
constexpr int kLargestHeuristic = kWinScore / 4;
constexpr int kInfinite = 2 * kWinScore;

class AlphaBeta {
 public:
  /// `Proof` gives a roll a value only if all its outcomes agree.
  enum class Goal { Heuristic, Results, Proof };

  AlphaBeta(State& state, int turns, Goal goal)
      : state_(state),
        first_step_(state.steps()),
        last_turn_(state.turns() + turns),
        rolls_left_(turns),
        goal_(goal),
        cutoffs_(turns > 1 ? state.game().layout().actions() : 0) {}

  /// Once this returns true, the search's values are meaningless.
  std::function<bool()> should_stop;

  /// Returns the mover's best value, which is exact if it lies between `alpha` and `beta`.
  int value(int alpha, int beta) {
    throw_if_cancelled();
    if (should_stop && should_stop()) return 0;
    if (state_.is_chance()) return value_of_roll();
    const ActionList legal = state_.legal_actions();
    std::array<Action, ActionList::kCapacity> room;
    const std::span ordered(room.begin(), std::ranges::copy(legal, room.begin()).out);
    if (!cutoffs_.empty()) {
      std::ranges::sort(ordered, {},
                        [&](Action action) { return std::pair(-cutoffs_[action], action); });
    }
    int best = -kInfinite;
    for (const Action action : ordered) {
      best = std::max(best, value_after(action, std::max(alpha, best), beta));
      if (best >= beta) {
        if (!cutoffs_.empty()) ++cutoffs_[action];
        break;
      }
    }
    return best;
  }

  /// Returns the value of a step for the player who makes it.
  int value_after(Action action, int alpha, int beta) {
    const Side mover = state_.to_move();
    state_.play(action);
    const bool moves_again = state_.to_move() == mover;
    int found = 0;
    if (state_.finished()) {
      // Sooner wins and later losses are better.
      found = state_.result()->value_for(mover) * (kWinScore - (state_.steps() - first_step_));
    } else if (state_.turns() >= last_turn_ || (state_.is_chance() && rolls_left_ == 0)) {
      found = (moves_again ? 1 : -1) * horizon_value();
    } else {
      found = moves_again ? value(alpha, beta) : -value(-beta, -alpha);
    }
    state_.undo();
    return found;
  }

 private:
  // Michie 1966, "Game-playing and game-learning automata": expectiminimax.
  int value_of_roll() {
    --rolls_left_;
    double mean = 0;
    std::optional<int> agreed;
    for (const Action outcome : state_.legal_actions()) {
      const int found = goal_ == Goal::Proof ? std::clamp(value_after(outcome, -1, 1), -1, 1)
                                             : value_after(outcome, -kInfinite, kInfinite);
      mean += state_.probability(outcome) * found;
      agreed = agreed.value_or(found) == found ? found : 0;
      if (goal_ == Goal::Proof && agreed == 0) break;
    }
    ++rolls_left_;
    return goal_ == Goal::Proof ? *agreed : static_cast<int>(std::lround(mean));
  }

  int horizon_value() const {
    if (goal_ != Goal::Heuristic) return 0;
    // A mean of rolls is rounded, so small whole numbers need room between them.
    const std::int64_t scale = state_.game().has_chance() ? 64 : 1;
    return static_cast<int>(std::clamp<std::int64_t>(scale * state_.heuristic(), -kLargestHeuristic,
                                                     kLargestHeuristic));
  }

  State& state_;
  int first_step_;
  int last_turn_;
  /// A turn may have any number of rolls, so those are limited as the turns are.
  int rolls_left_;
  Goal goal_;
  /// The history heuristic tries first the actions that have caused the most cutoffs.
  std::vector<std::int64_t> cutoffs_;
};

class AlphaBetaPlayer final : public Player {
 public:
  AlphaBetaPlayer(int depth, bool uses_heuristic, std::optional<double> seconds = std::nullopt)
      : depth_(depth), uses_heuristic_(uses_heuristic), seconds_(seconds) {}

  Action choose(const State& state) override {
    const ActionList legal = state.legal_actions();
    if (legal.size() == 1) return legal[0];
    std::vector<Action> shuffled(legal.begin(), legal.end());
    random().shuffle(shuffled);
    if (!seconds_) return best_of(shuffled, state, depth_, {});

    const Stopwatch clock;
    const auto is_late = [&] { return clock.has_passed(seconds_); };
    Action best = best_of(shuffled, state, 1, {});
    for (int depth = 2; depth <= depth_; ++depth) {
      const Action deeper = best_of(shuffled, state, depth, is_late);
      if (is_late()) {
        warn("alphabeta ran out of time before its full depth");
        break;
      }
      best = deeper;
    }
    return best;
  }

 private:
  Action best_of(const std::vector<Action>& shuffled, State state, int depth,
                 std::function<bool()> should_stop) const {
    AlphaBeta search(state, depth,
                     uses_heuristic_ ? AlphaBeta::Goal::Heuristic : AlphaBeta::Goal::Results);
    search.should_stop = std::move(should_stop);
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

  int depth_;
  bool uses_heuristic_;
  std::optional<double> seconds_;
};

class RandomPlayer final : public Player {
 public:
  Action choose(const State& state) override { return random().pick(state.legal_actions()); }
};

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

std::unique_ptr<Player> make_random_player() { return std::make_unique<RandomPlayer>(); }

std::unique_ptr<Player> make_greedy_player() { return std::make_unique<AlphaBetaPlayer>(2, false); }

std::unique_ptr<Player> make_alphabeta_player(int depth, std::optional<double> seconds) {
  return std::make_unique<AlphaBetaPlayer>(depth, true, seconds);
}

int forced_outcome(State& state, int turns) {
  if (state.finished()) return state.result()->value_for(state.to_move());
  return std::clamp(AlphaBeta(state, turns, AlphaBeta::Goal::Proof).value(-1, 1), -1, 1);
}

bool play_quiet_step(State& state, Random& random) {
  for (ActionList untried = state.legal_actions(); !untried.empty();) {
    const Action action = random_step(state, untried, random);
    state.play(action);
    if (!state.finished() && forced_outcome(state, 1) == 0) return true;
    state.undo();
    if (state.is_chance()) break;  // Another try would load the dice.
    untried.remove_if([&](Action other) { return other == action; });
  }
  return false;
}

std::unique_ptr<Player> make_perfect_player(std::unique_ptr<Solver> solver) {
  return std::make_unique<PerfectPlayer>(std::move(solver));
}

}  // namespace orbital
