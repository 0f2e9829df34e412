#pragma once

#include "training/arena/resolve.hpp"
#include "training/batch.hpp"
#include "training/players/analysts.hpp"

namespace orbital {

struct AnalyseRequest {
  PlayerChoice player = "best:sims=10000";
  PositionRequest position{};
  /// This number replaces the player's own.
  std::optional<std::int64_t> simulations{};
  /// A review also judges every step that led to the position.
  bool reviews = false;
  Compute compute{};
  /// The result holds this many steps of the search's tree.
  int tree_depth = 0;
};

struct AnalyseResult {
  State state;
  Analysis analysis;
  std::optional<std::vector<StepReview>> review{};

  Json json() const;
};

AnalyseResult analyse(const AnalyseRequest& request);
/// The answers hold no time, so they are the same for any number of threads.
BatchResult analyse_batch(const AnalyseRequest& request, const BatchRequest& batch);

}  // namespace orbital
