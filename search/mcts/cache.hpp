#pragma once

#include <cstddef>

#include "core/evaluator.hpp"

namespace orbital {

/// Puts one cache of at most `max_bytes` in front of all the evaluators that `inner` makes.
///
/// The key is what the network sees, with the legal actions, and answers are stored exactly. So a
/// hit equals a miss to the bit, and results do not depend on which thread came first.
EvaluatorFactory with_cache(EvaluatorFactory inner, std::size_t max_bytes);

}  // namespace orbital
