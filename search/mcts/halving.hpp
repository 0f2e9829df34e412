#pragma once

#include <vector>

#include "core/support/random.hpp"
#include "search/mcts/node.hpp"
#include "search/mcts/settings.hpp"

namespace orbital {

/// Gumbel root selection: draws steps without replacement, shares the budget out in rounds, and
/// keeps the better half after each. A step that is proven gives its place to the next.
class SequentialHalving {
 public:
  void begin(const Node& root, const SearchSettings& settings, std::int64_t budget, Random random);

  /// The edge for the next simulation. The root must have an unproven edge.
  int select(const Node& root, const SearchSettings& settings);
  /// Takes back a selection whose simulation did not happen.
  void cancel(int edge);
  /// The best edge that is still in the race. The root must not be proven.
  int winner(const Node& root, const SearchSettings& settings);

 private:
  struct Candidate {
    int edge;
    float noisy_logit;
    std::int64_t selected = 0;
  };

  void drop_proven(const Node& root);
  void sort_racing(const Node& root, const SearchSettings& settings);
  void start_round();

  /// The first `racing_` are in the race; the rest wait in order of merit.
  std::vector<Candidate> candidates_;
  int racing_ = 0;
  std::int64_t budget_left_ = 0;
  std::int64_t selections_each_ = 0;
};

}  // namespace orbital
