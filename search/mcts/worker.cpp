#include "search/mcts/worker.hpp"

#include <algorithm>
#include <thread>
#include <utility>

#include "core/support/call.hpp"

namespace orbital {

SearchWorker::SearchWorker(std::unique_ptr<Evaluator> evaluator)
    : evaluator_(std::move(evaluator)), descents_(evaluator_->batching().leaves) {}

void SearchWorker::run(Search& search, const std::function<bool()>& should_stop) {
  using enum Search::Gathered;
  for (;;) {
    throw_if_cancelled();
    // A large batch would spoil a small tree, since its leaves are chosen before any is evaluated.
    const auto wanted = std::min(std::ssize(descents_), 1 + search.simulations() / 8);
    batch_.clear();
    Search::Gathered last = Leaf;
    for (int tries = 0; tries < wanted && (last == Leaf || last == Complete); ++tries) {
      Descent& descent = descents_[batch_.size()];
      last = search.gather(descent);
      if (last == Leaf) batch_.push_back(&descent.query);
    }
    if (!batch_.empty()) evaluator_->evaluate(batch_);
    for (std::size_t i = 0; i < batch_.size(); ++i) search.apply(descents_[i]);
    if (last == Done || (search.simulations() > 0 && should_stop())) return;
    if (last == Collision && batch_.empty()) std::this_thread::yield();
  }
}

}  // namespace orbital
