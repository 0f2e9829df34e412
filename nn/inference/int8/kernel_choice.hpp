#pragma once

#include <vector>

#include "nn/inference/int8/kernel.hpp"

namespace orbital::int8 {

/// The kernels that this CPU can run, fastest first.
std::vector<const Kernel*> runnable_kernels();

/// The fastest, or the one that `ORBITAL_KERNEL` names. An InputError if that cannot run here.
const Kernel& chosen_kernel();

}  // namespace orbital::int8
