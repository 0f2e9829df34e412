#pragma once

#include <functional>

#include "core/support/rank_share.hpp"
#include "search/players/searcher.hpp"
#include "training/data/samples.hpp"

namespace orbital {

struct SelfPlayPlan {
  std::int64_t games = 0;
  std::uint64_t seed = 0;
  int threads = 1;
  /// Each game starts with up to this many random steps.
  int opening_steps = 0;
  /// An opening that the evaluator takes to be decided is drawn again, up to this many times.
  int opening_redraws = 0;
  /// A random step replaces the searched one with this probability.
  double explore = 0;
  /// No more games begin once this returns true.
  std::function<bool()> should_stop = [] { return false; };
  /// This rank plays only its share of the games.
  RankShare share{};
  /// Once a game is decided, only this fraction of its steps gets a full search and policy target.
  double decided_share = 1;
  /// With this probability, a game or a restart is played again from near a position whose value
  /// the evaluator got wrong.
  double restarts = 0;
};

/// Runs on the thread that played the game, with its number among this rank's games. Games finish
/// in any order, but their numbers leave no gaps.
using GameSink = std::function<void(std::int64_t number, SelfPlayGame game)>;

/// Plays games with a search of a fixed number of simulations. A game depends only on the seed and
/// its number. Each thread interleaves as many games as its evaluator likes in a batch; or, if the
/// setup asks, all games go through one pipeline.
void self_play(const State& start, const SearchSetup& setup, const SelfPlayPlan& plan,
               const GameSink& sink);

}  // namespace orbital
