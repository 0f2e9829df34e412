#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "search/mcts/search.hpp"
#include "search/players/player.hpp"

namespace orbital {

/// Gathers, evaluates and applies leaves on one thread. Several workers may share a search.
class SearchWorker {
 public:
  explicit SearchWorker(std::unique_ptr<Evaluator> evaluator,
                        std::unique_ptr<EndgameSolver> solver = nullptr);

  /// Runs until the search is done, and then returns true, or until its tree is full. After the
  /// first simulation, it asks `should_pause` between batches. Only `should_stop` ends a solver's
  /// attempt.
  bool run(Search& search, const std::function<bool()>& should_pause,
           const std::function<bool()>& should_stop);
  EndgameSolver* solver() { return solver_.get(); }
  Evaluator& evaluator() { return *evaluator_; }

 private:
  std::unique_ptr<Evaluator> evaluator_;
  std::unique_ptr<EndgameSolver> solver_;
  std::vector<Descent> descents_;
  std::vector<Query*> batch_;
};

/// A search stops at the first limit that it meets.
struct SearchLimits {
  /// With 0, the evaluator's raw policy chooses the step.
  std::int64_t simulations = Search::kMostSimulations;
  std::optional<double> seconds{};
  /// Every searching thread calls this often.
  std::function<bool()> should_stop{};
  /// The search comes to rest for this, every `seconds_between_reports`.
  std::function<void()> report{};
  double seconds_between_reports = 1;
};

struct SearchSetup {
  EvaluatorFactory evaluators;
  SearchSettings settings{};
  SearchLimits limits{};
  /// Above 0, steps are drawn from the search's policy to the power of 1 / temperature.
  float temperature = 0;
  std::size_t tree_bytes = std::size_t{64} << 20;
  /// Evaluators that wait on a device should batch many games, so `choose_or_query` hands out their
  /// queries.
  bool is_pipelined = false;
  /// The solvers' tables take a part of `tree_bytes`.
  EndgameSolverFactory solvers{};
  /// The player gives up once its expected score has stayed below this, from 0 to 1.
  float resign_below = 0;

  /// Counts the trees for whole searches of `game` that fit into `tree_bytes`.
  std::int64_t room_for_trees(const Game& game) const;
};

/// Gives a `Search` the threads, evaluators and clock that it does not own itself.
class Searcher final : public Player {
 public:
  explicit Searcher(const SearchSetup& setup, int threads = 1);

  void new_game(std::uint64_t seed) override;
  Action choose(const State& state) override;
  std::variant<Action, Query*> choose_or_query(const State& state) override;

  bool gives_up() const override;
  std::int64_t simulations() const override { return simulations_; }

  /// Searches `state` on all its threads. The result is in `search()`.
  void think(const State& state, const SearchLimits& limits, const Focus& focus = {});
  /// Call this after `think`.
  Action chosen_action();

  const SearchLimits& limits() const { return limits_; }
  Search& search() { return search_; }
  Evaluator& evaluator() { return workers_.front().evaluator(); }
  /// Returns null if it has none.
  EndgameSolver* solver() { return workers_.front().solver(); }

 private:
  Query& ask_raw_policy(const State& state);
  Action raw_policy_choice();
  void note_value(Side mover, MoverWdl wdl);

  SearchLimits limits_;
  float temperature_;
  float resign_below_;
  /// Each side has its own count, since one object may play both.
  std::array<int, 2> hopeless_choices_{};
  Side last_mover_ = Side::White;
  Search search_;
  std::vector<SearchWorker> workers_;
  std::int64_t simulations_ = 0;
  bool is_pipelined_;
  bool awaits_answer_ = false;
  Descent descent_;
  std::optional<State> raw_state_;
};

}  // namespace orbital
