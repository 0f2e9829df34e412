#pragma once

#include <array>
#include <functional>
#include <memory>
#include <span>

#include "core/state.hpp"
#include "core/value.hpp"

namespace orbital {

/// Says how large a batch an evaluator needs for full speed.
struct Batching {
  /// Batching positions from different games changes no result.
  int games = 1;
  /// Leaves from one tree are chosen without each other's evaluations.
  int leaves = 1;
  /// A large batch would spoil a small tree, so it grows by a leaf for every so many simulations.
  int simulations_each_leaf = 8;
};

/// Holds a position to evaluate, and receives the evaluation.
struct Query {
  /// An evaluator may play on the state, but must restore it.
  State* state = nullptr;
  ActionList legal;
  Encoding input;
  /// Seeds any random numbers that the evaluator draws.
  std::uint64_t seed = 0;

  /// The priors are in the order of `legal`, are finite and sum to 1.
  std::array<float, ActionList::kCapacity> priors;
  MoverWdl wdl;
  /// Predicts the mover's final margin, in the units of `State::margin_share`.
  float margin = 0;

  /// Fills in the inputs from `position`, which must not be finished.
  void ask(State& position) {
    state = &position;
    position.policy_actions(legal);
    position.encode(input);
  }
};

/// Gives a search its priors and values. One object serves one thread.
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
