#pragma once

#include <span>

#include "core/evaluator.hpp"

namespace orbital {

/// An actor is work, such as a series of games, that pauses whenever it needs an evaluation.
class Actor {
 public:
  struct Request {
    /// The query is null once the work is done.
    Query* query = nullptr;
    int evaluator = 0;
  };

  virtual ~Actor() = default;
  /// Goes on from the answer to its last request. Any thread may call it, one at a time.
  virtual Request next() = 0;
};

/// Runs the actors to their ends on `threads` threads, for evaluators that wait on a slow, wide
/// device. Two more threads do that waiting, so one batch is ready while another is evaluated. A
/// batch goes out when it is full, or when nothing else can happen. An evaluator that is never
/// asked may be empty.
void run_pipeline(std::span<Actor* const> actors, std::span<const EvaluatorFactory> evaluators,
                  int threads);

}  // namespace orbital
