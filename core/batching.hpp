#pragma once

namespace orbital {

/// Says how large a batch an evaluator needs for full speed.
struct Batching {
  /// Batching positions from different games changes no result.
  int games = 1;
  /// Leaves from one tree are chosen without each other's evaluations.
  int leaves = 1;
};

}  // namespace orbital
