#pragma once

#include <array>
#include <functional>
#include <memory>
#include <span>

#include "core/batching.hpp"
#include "core/state.hpp"
#include "core/value.hpp"

namespace orbital {

/// A position that waits for an evaluation, and the place for its answer.
struct Query {
  /// An evaluator may play on it, but leaves it as it found it.
  State* state = nullptr;
  ActionList legal;
  Encoding input;
  /// For evaluators that draw random numbers.
  std::uint64_t seed = 0;

  /// One for each legal action, in their order. They are finite and sum to 1.
  std::array<float, ActionList::kCapacity> priors;
  MoverWdl wdl;
  /// The mover's at the end, as in `State::margin_share`.
  float margin = 0;

  /// Makes this a question about `position`, which must not be finished.
  void ask(State& position) {
    state = &position;
    position.legal_actions(legal);
    position.encode(input);
  }
};

/// What guides a search. One object serves one thread.
class Evaluator {
 public:
  virtual ~Evaluator() = default;

  virtual void evaluate(std::span<Query* const> queries) = 0;
  virtual Batching batching() const { return {}; }
  /// Answers at once if it can, as from a cache, so that the query takes no place in a batch.
  virtual bool recall(Query& /*query*/) { return false; }

  void evaluate_one(Query& query) {
    Query* const only = &query;
    evaluate({&only, 1});
  }
};

/// Makes an evaluator for each thread that needs one.
using EvaluatorFactory = std::function<std::unique_ptr<Evaluator>()>;

}  // namespace orbital
