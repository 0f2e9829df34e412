#pragma once

#include <vector>

#include "nn/inference/int8/kernel.hpp"

namespace orbital::int8 {

/// Lists the kernels that this CPU can run, fastest first.
std::vector<const Kernel*> runnable_kernels();

/// Gives the fastest, or the one that `ORBITAL_KERNEL` names. Throws an InputError if it cannot
/// run.
const Kernel& chosen_kernel();

}  // namespace orbital::int8
