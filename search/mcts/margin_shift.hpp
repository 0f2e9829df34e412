#pragma once

#include "core/evaluator.hpp"

namespace orbital {

/// For a network that learned with another komi than is in force, and cannot see it. White's margin
/// gains `shift`, as a share of the layout's range, and the chances of a win and a loss follow.
EvaluatorFactory with_margin_shift(EvaluatorFactory inner, float shift);

}  // namespace orbital
