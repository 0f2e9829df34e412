#pragma once

#include "core/evaluator.hpp"
#include "tools/python/bindings.hpp"

namespace orbital::python {

/// Evaluators that call `function` with at most about `batch` positions. They serve only within a
/// long call.
EvaluatorFactory function_evaluators(const Game& game, const py::object& function, int batch);

}  // namespace orbital::python
