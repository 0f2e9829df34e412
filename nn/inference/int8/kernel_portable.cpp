#include "nn/inference/int8/kernel_loops.hpp"
#include "nn/inference/int8/portable_simd.hpp"

namespace orbital::int8 {

const Kernel& portable_kernel() {
  static constexpr Kernel kKernel = KernelLoops<Portable>::describe("portable");
  return kKernel;
}

}  // namespace orbital::int8
