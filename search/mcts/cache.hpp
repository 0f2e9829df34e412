#pragma once

#include <cstddef>

#include "core/evaluator.hpp"

namespace orbital {

/// Puts one cache of at most `max_bytes` in front of all the evaluators that `inner` makes.
///
/// The key is the encoding and the legal actions. A hit equals a fresh evaluation to the bit, so
/// results do not depend on which thread came first.
EvaluatorFactory with_cache(EvaluatorFactory inner, std::size_t max_bytes);

}  // namespace orbital
