#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "search/mcts/search.hpp"

namespace orbital {

/// Gathers, evaluates and applies leaves on one thread. Several workers may share a search.
class SearchWorker {
 public:
  explicit SearchWorker(std::unique_ptr<Evaluator> evaluator);

  /// Runs until the search is done. After the first simulation, it asks `should_stop` between
  /// batches.
  void run(Search& search, const std::function<bool()>& should_stop);

  Evaluator& evaluator() { return *evaluator_; }

 private:
  std::unique_ptr<Evaluator> evaluator_;
  std::vector<Descent> descents_;
  std::vector<Query*> batch_;
};

}  // namespace orbital
