#pragma once

#include "core/evaluator.hpp"
#include "tools/python/bindings.hpp"

namespace orbital::python {

/// The evaluators call `function` with up to about `batch` positions, only within a `long_call`.
EvaluatorFactory function_evaluators(const Game& game, const py::object& function, int batch);

}  // namespace orbital::python
