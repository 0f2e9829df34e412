#pragma once

#include "core/solver.hpp"
#include "core/support/progress.hpp"
#include "search/solver/table.hpp"
#include "training/arena/resolve.hpp"
#include "training/batch.hpp"

namespace orbital {

/// All solving jobs take this request. Tables and suites read only the game of `position`.
struct SolveRequest {
  PositionRequest position{};
  /// The limit applies to each position.
  std::optional<double> seconds{};
  Compute compute{};
  OnProgress on_progress = ignore_progress;
};

struct Solution {
  State state;
  /// The value is the mover's. There is none if the solver did not prove it.
  std::optional<double> value{};
  /// Lists the steps whose outcome was proven.
  std::vector<StepOutcome> steps{};

  Json json() const;
};

Solution solve(const SolveRequest& request);
BatchResult solve_batch(const SolveRequest& request, const BatchRequest& batch);

struct TableResult {
  const Game* game = nullptr;
  TableSummary table;
  double seconds = 0;

  std::uint64_t positions() const { return table.wins + table.draws + table.losses; }
  Json json() const;
};

TableResult make_table(const SolveRequest& request);

}  // namespace orbital
