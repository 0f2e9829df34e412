#pragma once

#include <functional>
#include <memory>

#include "search/solver/bounds_table.hpp"
#include "search/solver/step_bounds.hpp"

namespace orbital {

/// Alpha-beta through `State`, so that every rule on history applies just as it does in play. Two
/// lines seldom share a history, so it looks only a short way ahead unless they are narrow. One
/// object serves one question to a solver.
class HistorySearch {
 public:
  /// By side, the outcome that the side is already known to be sure of in a state.
  using KnownOutcomes = std::function<std::array<int, 2>(const State&)>;

  HistorySearch(const State& state, Allowance& allowance, std::size_t memory_bytes,
                KnownOutcomes known = {});

  /// It is a `ProveStep`.
  std::optional<bool> operator()(Action action, int goal, std::int64_t positions);
  /// What is known of a step's outcome without a search.
  StepBounds known_bounds(Action action);

 private:
  /// A longer line is left open, which bounds the stack.
  static constexpr int kMostSteps = 400;

  /// That a side can make sure of at least an outcome.
  struct Claim {
    Side side;
    int outcome;
  };
  struct Candidate {
    int promise;
    Action action;
  };
  /// The working space of one distance from the root.
  struct Level {
    std::vector<Candidate> candidates;
    /// The step that last decided a node here. It often decides the next one too.
    std::optional<Action> killer;
  };

  std::array<int, 2> sure_outcomes() const;
  bool proves_after(Action action, Claim claim, int depth, BoundsTable::Key history);
  bool proves(Claim claim, int depth, BoundsTable::Key history);
  bool is_stopped() const { return allowance_.spent() >= end_ || allowance_.is_spent(); }

  State state_;
  int root_steps_;
  Allowance& allowance_;
  KnownOutcomes known_;
  BoundsTable table_;
  std::vector<Level> levels_;
  std::int64_t end_ = 0;
};

}  // namespace orbital
