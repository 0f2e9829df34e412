#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "search/mcts/search.hpp"

namespace orbital {

/// One thread's share of a search: it gathers leaves, has them evaluated, and applies the answers.
/// Several may work on the same search at once.
class SearchWorker {
 public:
  explicit SearchWorker(std::unique_ptr<Evaluator> evaluator);

  /// Works until the search is done, or `should_stop` says so. That is asked between batches, once
  /// there has been a simulation.
  void run(Search& search, const std::function<bool()>& should_stop);

  Evaluator& evaluator() { return *evaluator_; }

 private:
  std::unique_ptr<Evaluator> evaluator_;
  std::vector<Descent> descents_;
  std::vector<Query*> batch_;
};

}  // namespace orbital
