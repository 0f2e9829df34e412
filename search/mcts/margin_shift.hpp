#pragma once

#include "core/evaluator.hpp"

namespace orbital {

/// Corrects a network that learned with another komi, and cannot see the present one. White's
/// margin gains `shift`, as a fraction of the layout's range, and the win and loss chances follow.
EvaluatorFactory with_margin_shift(EvaluatorFactory inner, float shift);

}  // namespace orbital
