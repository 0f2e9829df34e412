#pragma once

#include <cstddef>
#include <memory>

#include "core/evaluator.hpp"

namespace orbital {

/// Gives uniform priors, and the result of one random playout.
std::unique_ptr<Evaluator> make_rollout_evaluator();

/// Puts one cache of at most `max_bytes` in front of all the evaluators that `inner` makes.
///
/// The key is the encoding and the legal actions. A hit equals a fresh evaluation to the bit, so
/// results do not depend on which thread came first.
EvaluatorFactory with_cache(EvaluatorFactory inner, std::size_t max_bytes);

/// Lets `around` do each batch's work, with an evaluator that `inner` has made.
using AroundBatch = std::function<void(Evaluator& inner, std::span<Query* const> queries)>;
EvaluatorFactory wrapped(EvaluatorFactory inner, AroundBatch around);

/// Corrects a network that learned with another komi, and cannot see the present one. White's
/// margin gains `shift`, as a fraction of the layout's range, and the win and loss chances follow.
EvaluatorFactory with_margin_shift(EvaluatorFactory inner, float shift);

}  // namespace orbital
