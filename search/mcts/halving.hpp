#pragma once

#include <vector>

#include "core/support/random.hpp"
#include "search/mcts/node.hpp"
#include "search/mcts/settings.hpp"

namespace orbital {

/// Selects at a Gumbel root: it samples steps without replacement, divides the budget into rounds,
/// and keeps the better half after each. A proven step gives its place to the next.
class SequentialHalving {
 public:
  void begin(const Node& root, const SearchSettings& settings, std::int64_t budget, Random random);

  /// Picks the next simulation's edge. The root must have an unproven edge.
  int select(const Node& root, const SearchSettings& settings);
  /// Takes back a selection whose simulation did not happen.
  void cancel(int edge);
  /// Gives the best active edge. The root must not be proven.
  int winner(const Node& root, const SearchSettings& settings);

 private:
  struct Candidate {
    int edge;
    float noisy_logit;
    std::int64_t selected = 0;
  };

  void drop_proven(const Node& root);
  void sort_active(const Node& root, const SearchSettings& settings);
  void start_round();

  /// The first `active_` get simulations, and the rest wait, best first.
  std::vector<Candidate> candidates_;
  int active_ = 0;
  std::int64_t budget_left_ = 0;
  std::int64_t selections_each_ = 0;
};

}  // namespace orbital
