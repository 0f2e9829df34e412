#pragma once

#include <atomic>
#include <optional>
#include <vector>

#include "core/evaluator.hpp"
#include "search/mcts/halving.hpp"
#include "search/mcts/settings.hpp"
#include "search/mcts/tree.hpp"

namespace orbital {

/// Holds one simulation's path through the tree. Each caller of `Search::gather` brings its own.
class Descent {
 public:
  Query query;

 private:
  friend class Search;
  struct Choice {
    Node* node;
    Edge* edge;
  };

  std::optional<State> state_;
  int root_steps_ = 0;
  std::uint64_t search_number_ = 0;
  std::vector<Choice> path_;
  Node* leaf_ = nullptr;
};

/// This Monte Carlo tree search owns no thread, network or clock: it hands out leaves and takes
/// their evaluations. The same code thus serves one game, a batch of games, and many threads on one
/// tree. `gather`, `apply` and `abort` may run on any threads at once; everything else needs the
/// search at rest.
class Search {
 public:
  enum class Gathered {
    Leaf,       ///< Evaluate `descent.query`, then call `apply`.
    Complete,   ///< The simulation reached a known result, and is complete.
    Collision,  ///< The leaf is already being evaluated. Try again after its `apply`.
    Done,       ///< The budget or the memory is used up, or the best step is clear.
  };
  static constexpr std::int64_t kMostSimulations = 2'000'000'000;

  Search(const SearchSettings& settings, std::size_t max_bytes);

  /// Starts on a state that is not finished. If it follows from the last one, its subtree is kept.
  /// `kMostSimulations` means no limit, and PUCT then replaces Gumbel, which needs a budget.
  void begin(const State& state, std::int64_t simulations, std::uint64_t seed);
  /// Makes the next `begin` start afresh.
  void forget() { tree_.clear(); }

  Gathered gather(Descent& descent);
  /// Returns false once the search is done. No other descent may be in flight.
  bool gather_to_leaf(Descent& descent);
  void apply(Descent& descent);
  /// Ends the search when a leaf will never be applied. The next `begin` starts afresh.
  void abort() { aborted_ = true; }

  const SearchSettings& settings() const { return settings_; }
  const Tree& tree() const { return tree_; }
  const Node& root() const { return tree_.node(kRoot); }
  /// Counts those completed since `begin`, without the root's evaluation. Any thread may read it.
  std::int64_t simulations() const { return completed_.load(std::memory_order_relaxed); }
  bool is_out_of_memory() const { return out_of_memory_; }

  /// Gives the index of the root edge to play.
  int best_edge();

 private:
  std::optional<NodeId> find_in_tree(const State& state) const;
  std::optional<NodeId> add_node(State& state, bool proves_endings);
  bool is_done(const Node& top) const;
  int select(Node& node, Descent& descent);
  void start_halving();
  void back_up(Descent& descent, Estimate estimate);
  void abandon(Descent& descent);

  Selection wanted_selection_;
  SearchSettings settings_;
  Tree tree_;
  std::optional<State> root_state_;
  std::uint64_t search_number_ = 0;
  std::uint64_t seed_ = 0;
  std::int64_t budget_ = 0;
  std::atomic<bool> out_of_memory_ = false;
  std::atomic<bool> aborted_ = false;
  alignas(kCacheLine) std::atomic<std::int64_t> completed_ = 0;
  /// The root's lock guards `started_` and `halving_`.
  std::int64_t started_ = 0;
  SequentialHalving halving_;
};

}  // namespace orbital
