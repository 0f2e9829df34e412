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
  /// This time replaces the player's own limits, but for a given number of `simulations`.
  std::optional<std::int64_t> milliseconds{};
  AnalysisOptions options{};
  /// Receives the result so far, about every second of a long search of one position.
  std::function<void(const State&, const Analysis&)> on_progress{};
  /// The game is written to this file, with its review.
  std::optional<std::string> out{};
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
