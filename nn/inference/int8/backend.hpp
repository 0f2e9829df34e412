#pragma once

#include <vector>

#include "nn/backend.hpp"
#include "nn/inference/int8/kernel.hpp"
#include "nn/model.hpp"

namespace orbital::int8 {

/// Lists the kernels that this CPU can run, fastest first.
std::vector<const Kernel*> runnable_kernels();

/// Gives the fastest, or the one that `ORBITAL_KERNEL` names. Throws an InputError if it cannot
/// run.
const Kernel& chosen_kernel();

/// The model must be calibrated. Integer sums do not depend on their order, so the answers do not
/// depend on batch size, thread count or kernel.
BackendFactory backends(const Model& model, const Kernel& kernel);

}  // namespace orbital::int8
