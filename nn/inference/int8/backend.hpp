#pragma once

#include "nn/inference/backend.hpp"
#include "nn/inference/int8/kernel.hpp"
#include "nn/model.hpp"

namespace orbital::int8 {

/// The model must be calibrated. Integer sums do not depend on their order, so the answers do not
/// depend on batch size, thread count or kernel.
BackendFactory backends(const Model& model, const Kernel& kernel);

}  // namespace orbital::int8
