#pragma once

namespace orbital {

/// How many positions an evaluator wants at once to run at full speed.
struct Batching {
  /// From different games, where a batch changes nothing but the time.
  int games = 1;
  /// From one tree, where the leaves of a batch are chosen blind to each other.
  int leaves = 1;
};

}  // namespace orbital
