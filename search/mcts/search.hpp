#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <optional>
#include <vector>

#include "core/evaluator.hpp"
#include "search/mcts/halving.hpp"
#include "search/mcts/settings.hpp"
#include "search/mcts/solver_schedule.hpp"
#include "search/mcts/tree.hpp"

namespace orbital {

/// Holds one simulation's path through the tree. Each caller of `Search::gather` brings its own.
class Descent {
 public:
  Query query;
  /// With a solver, a long search solves the positions that are near enough to the end.
  EndgameSolver* solver = nullptr;
  const std::function<bool()>* solver_should_stop = nullptr;

 private:
  friend class Search;
  struct Choice {
    Node* node;
    int edge;
  };

  std::optional<State> state_;
  int root_steps_ = 0;
  std::uint64_t search_number_ = 0;
  std::vector<Choice> path_;
  Node* leaf_ = nullptr;
};

/// Says which of the root's steps a search is to spend its simulations on.
struct Focus {
  /// So many of the best steps are searched about equally.
  int lines = 1;
  /// Unless this is empty, the root has no other steps. They must be legal.
  std::vector<Action> only{};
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
    Full,       ///< Bring the search to rest, call `make_room`, and go on.
    Done,       ///< The budget is used up, or the best step is clear.
  };
  static constexpr std::int64_t kMostSimulations = 2'000'000'000;

  Search(const SearchSettings& settings, std::size_t max_bytes);

  /// Starts on a state that is not finished. If it follows from the last one, its subtree is kept.
  /// `kMostSimulations` means no limit, and PUCT then replaces Gumbel, which needs a budget.
  void begin(const State& state, std::int64_t simulations, std::uint64_t seed,
             const Focus& focus = {});
  /// Makes the next `begin` start afresh.
  void forget();

  Gathered gather(Descent& descent);
  /// Returns false once the search is done. No other descent may be in flight.
  bool gather_to_leaf(Descent& descent);
  void apply(Descent& descent);
  /// Does nothing unless `gather` has found the tree full.
  void make_room();
  bool is_full() const { return is_full_; }
  /// Ends the search when a leaf will never be applied. The next `begin` starts afresh.
  void abort() { aborted_ = true; }

  const SearchSettings& settings() const { return settings_; }
  const Tree& tree() const { return tree_; }
  const Node& root() const { return tree_.node(tree_.root()); }
  /// Counts those completed since `begin`, without the root's evaluation. Any thread may read it.
  std::int64_t simulations() const { return completed_.load(std::memory_order_relaxed); }
  /// Counts how often the least visited nodes were forgotten since `begin`, to make room.
  int prunings() const { return prunings_; }
  /// Says that the search gave up, because even pruning left no room for a simulation.
  bool is_out_of_memory() const { return out_of_memory_; }

  /// Gives the index of the root edge to play.
  int best_edge();
  /// Gives the indices of all root edges, from best to worst.
  std::vector<int> ranked_edges();

 private:
  /// Says where an edge leads: to a known estimate, or to a node, or to neither if the tree is
  /// full.
  struct Arrival {
    std::optional<Estimate> estimate{};
    Node* node = nullptr;
    bool is_leaf = false;
  };

  NodeId find_in_tree(const State& state, bool as_graph) const;
  NodeId add_node(State& state, const ActionList& steps);
  bool prove_endings(Node& node, State& state, const ActionList& steps);
  void prove_endings_at_root(Node& top);
  void start_halving();
  bool is_done(const Node& top) const;
  void return_to_root(Descent& descent) const;
  std::optional<int> select(Node& node, Descent& descent);
  Arrival follow(Edge& edge, Descent& descent);
  static Gathered hand_out(Descent& descent, Node& leaf);
  bool try_to_solve(Node& node, std::unique_lock<SpinLock>& lock, Descent& descent);
  bool admits(const Proof& proof);
  Gathered back_up(Descent& descent, Estimate estimate);
  Gathered abandon(Descent& descent, Gathered cause);

  Selection wanted_selection_;
  SearchSettings settings_;
  Tree tree_;
  std::optional<State> root_state_;
  std::uint64_t search_number_ = 0;
  std::uint64_t seed_ = 0;
  std::int64_t budget_ = 0;
  Focus focus_;
  SolverSchedule solver_schedule_;
  int prunings_ = 0;
  std::int64_t completed_when_full_ = -1;
  bool out_of_memory_ = false;
  std::atomic<bool> is_full_ = false;
  std::atomic<int> longest_proof_ = 0;
  std::atomic<bool> aborted_ = false;
  alignas(kCacheLine) std::atomic<std::int64_t> completed_ = 0;
  /// The root's lock guards `started_` and `halving_`.
  std::int64_t started_ = 0;
  SequentialHalving halving_;
};

}  // namespace orbital
